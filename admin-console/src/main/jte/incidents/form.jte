@import org.jobverdict.console.frame.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param IncidentForm page
!{Incident stored = page.stored();}
@template.frame.layout(visit = visit, title = stored == null ? "Record an incident" : "Edit incident " + stored.id(), section = "Incidents", head = @`
<link rel="stylesheet" href="${visit.shell().asset("incidents/incidents.css")}">
<link rel="stylesheet" href="${visit.shell().asset("availability/nodes.css")}">
<script type="module" src="${visit.shell().asset("incidents/form.js")}"></script>
`, crumbs = @`
<a href="${visit.href(visit.under("/incidents"))}">Incidents</a>
@if(stored != null)<a href="${visit.href(stored.page(visit))}">Incident ${stored.id()}</a>@endif
`, content = @`
@template.frame.error(page.error())
<form id="incident" method="post" action="${visit.href(stored == null ? visit.under("/incidents/new") : visit.under("/incidents/{}/edit", stored.id()))}">
  @template.frame.csrf(visit.shell())
  @if(stored != null)
    @for(String name : IncidentForm.FIELDS)<input type="hidden" name="was-${name}" value="${page.was(visit, name)}">@endfor
  @endif
  <section class="panel">
    <h2>What happened</h2>
    <div class="row g-3">
      <div class="col-md-3">
        <label class="form-label" for="group">Group</label>
        <select class="form-select" id="group">
          <option value="">Any</option>
          @for(String group : page.reasons().groups())<option value="${group}">${Reasons.label(group)}</option>@endfor
        </select>
      </div>
      <div class="col-md-6">
        <label class="form-label" for="reason">Reason</label>
        <select class="form-select" id="reason" name="reason" required aria-invalid="${page.invalid("reason")}" aria-describedby="reason-hint">
          <option value="">Choose one</option>
          @template.incidents.reasonOptions(reasons = page.reasons(), picked = page.value(visit, "reason"))
        </select>
        <div class="hint" id="reason-hint">The rules go by it to decide which jobs are excused.</div>
      </div>
      <div class="col-md-3">
        <label class="form-label" for="severity">Severity</label>
        <select class="form-select" id="severity" name="severity" aria-invalid="${page.invalid("severity")}">
          @for(String severity : IncidentForm.SEVERITIES)<option value="${severity}" selected="${severity.equals(page.value(visit, "severity"))}">${Reasons.label(severity)}</option>@endfor
        </select>
      </div>
      <div class="col-12">
        <label class="form-label" for="title">Title</label>
        <input class="form-control" id="title" name="title" value="${page.value(visit, "title")}" required maxlength="200" aria-invalid="${page.invalid("title")}" aria-describedby="title-hint">
        <div class="hint" id="title-hint">Users read it in their verdicts.</div>
      </div>
      <div class="col-12">
        <label class="form-label" for="description">Description</label>
        <textarea class="form-control" id="description" name="description" rows="3" aria-invalid="${page.invalid("description")}" aria-describedby="description-hint">${page.value(visit, "description")}</textarea>
        <div class="hint" id="description-hint">Optional. Only staff see it.</div>
      </div>
    </div>
  </section>
  <section class="panel">
    <h2>When and where</h2>
    <div class="row g-3 mb-3">
      <div class="col-md-3">
        <label class="form-label" for="from">From</label>
        <input class="form-control" id="from" name="from" value="${page.value(visit, "from")}" required placeholder="YYYY-MM-DD hh:mm" autocomplete="off" aria-invalid="${page.invalid("from")}" aria-describedby="from-hint">
        <div class="hint" id="from-hint">In the cluster's time zone.</div>
      </div>
      <div class="col-md-3">
        <label class="form-label" for="to">To</label>
        <input class="form-control" id="to" name="to" value="${page.value(visit, "to")}" placeholder="YYYY-MM-DD hh:mm" autocomplete="off" aria-invalid="${page.invalid("to")}" aria-describedby="to-hint">
        <div class="hint" id="to-hint">Leave it empty while it lasts.</div>
      </div>
      <div class="col-md-6">
        <label class="form-label" for="nodes">Nodes</label>
        <input class="form-control" id="nodes" name="nodes" value="${page.value(visit, "nodes")}" placeholder="such as cn[01-04],gpu7" autocomplete="off" spellcheck="false" aria-invalid="${page.invalid("nodes")}" aria-describedby="nodes-hint">
        <div class="hint" id="nodes-hint" role="status">Leave it empty for the whole cluster.</div>
      </div>
    </div>
    <div id="picker" hidden>
      <div class="title-row mb-2">
        <h3 class="mb-0">Pick nodes <span class="hint fw-normal">with their states at the incident's start</span></h3>
        <div class="d-flex gap-2">
          <button type="button" class="btn btn-sm btn-outline-primary" id="pick-unavailable">Add the unavailable</button>
          <button type="button" class="btn btn-sm btn-outline-primary" id="pick-none">Clear</button>
        </div>
      </div>
      @template.availability.grid(visit = visit, nodes = visit.under("/nodes"), help = "Click a node, or use the arrow keys and Space. With Shift, all since the last one are picked too.")
    </div>
  </section>
  <div class="d-flex flex-wrap gap-2">
    <button class="btn btn-primary">${stored == null ? "Record" : "Save"}</button>
    @if(stored != null && !stored.confirmed())<button class="btn btn-outline-primary" formaction="${visit.href(visit.under("/incidents/{}/confirm", stored.id()))}">Save and confirm</button>@endif
    <a class="btn btn-link" href="${visit.href(stored == null ? visit.under("/incidents") : stored.page(visit))}">Cancel</a>
  </div>
</form>
`)
