@import org.jobverdict.console.frame.*
@import org.jobverdict.console.accounts.AuditPages
@param Visit visit
@param AuditPages.Audit page
@template.frame.layout(visit = visit, title = "Audit log", section = "Settings", head = @`<link rel="stylesheet" href="${visit.shell().asset("accounts/audit.css")}">`, content = @`
@template.frame.tabs(visit, Navigation.settings(), "Audit log")
<form class="panel filters" action="${visit.href(Link.to("/settings/audit"))}">
  <label>Action<input class="form-control" name="action" value="${visit.query("action")}" list="actions" placeholder="such as rules.publish"></label>
  <datalist id="actions">@for(String action : page.actions())<option value="${action}"></option>@endfor</datalist>
  <label>First day<input class="form-control" type="date" name="from" value="${visit.query("from")}"></label>
  <label>Last day<input class="form-control" type="date" name="to" value="${visit.query("to")}"></label>
  <button class="btn btn-primary">Filter</button>
  @if(page.filtered())
    <a class="btn btn-outline-primary" href="${visit.href(Link.to("/settings/audit"))}">Clear</a>
  @endif
  @if(!page.entries().items().isEmpty())
    <a class="btn btn-outline-primary ms-auto" href="${visit.data(page.route().with("format", "csv"))}" download="audit.csv">@template.frame.icon("download") Download CSV</a>
  @endif
</form>
@template.frame.error(page.error())
@if(page.error() == null)
  <section class="panel" aria-label="Changes, newest first">
    @if(page.entries().items().isEmpty())
      <p class="empty">${page.filtered() ? "No change matches these filters." : "Nothing has been changed yet."}</p>
    @else
      <div class="table-responsive">
        <table class="table">
          <thead><tr><th scope="col">Time</th><th scope="col">Who</th><th scope="col">Action</th><th scope="col">Subject</th><th scope="col">Detail</th></tr></thead>
          <tbody>
            @for(AuditPages.Entry entry : page.entries().items())
              <tr>
                <td class="text-nowrap">${visit.time(entry.time())}</td>
                <td>${entry.actor()}</td>
                <td class="text-nowrap"><a href="${visit.href(visit.here().with("cursor", null).with("action", entry.action()))}">${entry.action()}</a></td>
                <td>${Words.text(entry.subject())}</td>
                <td class="user-text detail">${Words.text(entry.detail())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    @endif
    @template.frame.pager(visit, page.entries().next())
  </section>
@endif
`)
