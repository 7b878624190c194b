@import org.jobverdict.console.frame.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param IncidentList page
@template.frame.layout(visit = visit, title = "Incidents", section = "Incidents", head = @`
<link rel="stylesheet" href="${visit.shell().asset("incidents/incidents.css")}">
`, actions = @`
@if(visit.support())<a class="btn btn-primary" href="${visit.href(visit.under("/incidents/new"))}">Record an incident</a>@endif
`, content = @`
@if(!page.waiting().items().isEmpty())
  <section class="panel" id="suggestions">
    <h2 class="mb-1">Suggested by the rules</h2>
    <p class="hint mb-2">A suggestion excuses no job until it is confirmed. Meanwhile, the jobs that it touched are neither warned nor cancelled.</p>
    @for(Incident each : page.waiting().items())
      <div class="suggestion">
        <div class="wrapping">
          <h3 class="mb-1"><a id="title-${each.id()}" href="${visit.href(each.page(visit))}">${each.title()}</a> @template.incidents.severity(each.severity())</h3>
          @if(each.evidence() != null)<div>${each.evidence().summary()}${each.evidence().ongoing() ? ", not seen to end" : ""}</div>@endif
          <div class="hint">${visit.time(each.from())} · ${each.length(visit.now())} · ${each.where()}</div>
        </div>
        @if(visit.support())
          <div class="d-flex gap-2">
            @template.incidents.step(visit = visit, incident = each, step = "confirm", label = "Confirm", look = "btn-sm btn-outline-primary")
            @template.incidents.step(visit = visit, incident = each, step = "dismiss", label = "Dismiss", look = "btn-sm btn-outline-primary")
          </div>
        @endif
      </div>
    @endfor
    @if(page.waiting().next() != null)<p><a href="${visit.href(visit.under("/incidents").with("status", "suggested"))}">All suggestions</a></p>@endif
  </section>
@endif
<section class="panel" id="list" aria-label="List of incidents">
  <form class="filters mb-3" method="get" aria-label="Filters">
    <label>Status
      <select class="form-select form-select-sm" name="status">
        @for(String status : java.util.List.of("confirmed", "suggested", "dismissed"))<option value="${status}" selected="${status.equals(IncidentList.status(visit))}">${Reasons.label(status)}</option>@endfor
      </select>
    </label>
    <label>Reason
      <select class="form-select form-select-sm" name="reason">
        <option value="">Any</option>
        @template.incidents.reasonOptions(reasons = page.reasons(), picked = visit.query("reason"))
      </select>
    </label>
    @template.incidents.filter(visit = visit, name = "node", label = "Nodes", example = "all, or cn[01-04]")
    @template.incidents.filter(visit = visit, name = "from", label = "From", example = "YYYY-MM-DD hh:mm")
    @template.incidents.filter(visit = visit, name = "to", label = "To", example = "YYYY-MM-DD hh:mm")
    <button class="btn btn-sm btn-outline-primary">Show</button>
    @if(IncidentList.filtered(visit))<a class="btn btn-sm btn-link" href="${visit.href(visit.under("/incidents"))}">Clear</a>@endif
    @if(!page.found().items().isEmpty())<a class="btn btn-sm btn-outline-primary ms-auto" href="${visit.data(IncidentList.csv(visit))}" download="incidents.csv">@template.frame.icon("download") CSV with impact</a>@endif
  </form>
  @if(page.error() != null)
    @template.frame.error(page.error())
  @elseif(page.found().items().isEmpty())
    <p class="empty">${IncidentList.filtered(visit) ? "No incident matches these filters." : "No incident has been recorded. One explains outages, and can excuse the jobs that it hit."}</p>
  @else
    <div class="table-responsive" tabindex="0">
      <table class="table">
        <thead><tr><th scope="col">Incident</th><th scope="col">Severity</th><th scope="col">From</th><th scope="col" class="num">Lasted</th><th scope="col">Nodes</th></tr></thead>
        <tbody>
          @for(Incident each : page.found().items())
            <tr>
              <th scope="row" class="wrapping">
                <a href="${visit.href(each.page(visit))}">${each.title()}</a> @template.incidents.status(visit = visit, incident = each)
                <div class="hint fw-normal">@if(!each.confirmed() && each.evidence() != null)${each.evidence().summary()}@else${Reasons.label(each.group())} · ${page.reasons().title(each.reason())}@endif</div>
              </th>
              <td>@template.incidents.severity(each.severity())</td>
              <td class="text-nowrap">${visit.time(each.from())}</td>
              <td class="num">${each.length(visit.now())}</td>
              <td class="wrapping">${each.where()}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
  @template.frame.pager(visit = visit, next = page.found().next())
</section>
`)
