@import org.jobverdict.console.frame.*
@import org.jobverdict.console.rules.*
@param Visit visit
@param String id
@param String title
@param String hint
@param Link add
@param String adding
@param boolean empty
@param gg.jte.Content content
<section class="panel rules" id="${id}" aria-labelledby="${id}-title">
  <div class="section-head">
    <div><h2 id="${id}-title">${title}</h2><p class="hint">${hint}</p></div>
    <a class="btn btn-outline-primary btn-sm" href="${visit.href(add)}">@template.frame.icon("plus-lg") ${adding}</a>
  </div>
  @if(empty)<p class="empty">This version has none.</p>@else${content}@endif
</section>
