@import org.jobverdict.console.frame.*
@import org.jobverdict.console.settings.*
@param Visit visit
@param TemplatePages.Templates page
@template.settings.frame(visit = visit, title = "Mail templates", tab = "Mail templates", content = @`
<section class="panel">
  <div class="table-responsive" tabindex="0">
    <table class="table">
      <thead><tr><th scope="col">Mail</th><th scope="col">What it is for</th><th scope="col">Wording</th></tr></thead>
      <tbody>
        @for(TemplatePages.Template each : page.all())
          <tr>
            <th scope="row" class="text-nowrap"><a href="${visit.href(each.page(""))}">${each.name()}</a></th>
            <td class="sentence">${each.description()}</td>
            <td>@if(each.edited() == null)<span class="pill muted">default</span>@else<span class="pill main">edited</span> <span class="hint">by ${each.editedBy()}, ${visit.time(each.edited())}</span>@endif</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
</section>
`)
