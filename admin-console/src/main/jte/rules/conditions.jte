@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param Visit visit
@param FormPage page
@for(String list : java.util.List.of("level", "tag", "test"))
  <div id="${list}-rows">@for(Fields.Row row : page.fields().rows(list))@template.rules.row(page, row)@endfor</div>
  <template id="${list}-row">@template.rules.row(page, page.fields().blankRow(list))</template>
@endfor
<div class="d-flex flex-wrap gap-2 my-2">
  <button type="button" class="btn btn-outline-primary btn-sm" data-add="level">@template.frame.icon("speedometer2") Add an indicator</button>
  <button type="button" class="btn btn-outline-primary btn-sm" data-add="tag">@template.frame.icon("tag") Add a tag</button>
  <button type="button" class="btn btn-outline-primary btn-sm" data-add="test">@template.frame.icon("sliders") Add a comparison</button>
</div>
<p class="hint">All must hold. A comparison with an unknown value fails after “If”, and passes after “Unless”. Commas separate the values of a list.</p>
<div class="fields">
  @template.rules.input(fields = page.fields(), name = "keywords", label = "Keywords", hint = "Any one, in the job's name, command line or script.")
  @template.rules.input(fields = page.fields(), name = "wholeWords", label = "Whole words", hint = "Or one of these, not inside a longer word.")
</div>
@if(!page.otherConditions().isEmpty())
  <p class="hint mb-1">These must hold too, and can be changed only <a href="${visit.href(page.version().edit(page.source().file()))}">in the rule's text</a>:</p>
  <pre class="mb-0">${String.join("\n", page.otherConditions())}</pre>
@endif
