@import org.jobverdict.console.jobs.Places
@import org.jobverdict.console.frame.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param IncidentView page
!{Incident it = page.incident();}
!{IncidentView.Impact impact = page.impact();}
@template.frame.layout(visit = visit, title = it.title(), section = "Incidents", head = @`
<link rel="stylesheet" href="${visit.shell().asset("incidents/incidents.css")}">
`, crumbs = @`<a href="${visit.href(visit.under("/incidents"))}">Incidents</a> <span id="title-${it.id()}">Incident ${it.id()}</span>`, actions = @`
@if(visit.support())
  @if(!it.confirmed())@template.incidents.step(visit = visit, incident = it, step = "confirm", label = "Confirm", look = "btn-primary")@endif
  @if(it.lastsAt(visit.now()))@template.incidents.step(visit = visit, incident = it, step = "close", label = "End now", look = "btn-primary")@endif
  <a class="btn btn-outline-primary" href="${visit.href(visit.under("/incidents/{}/edit", it.id()))}">Edit</a>
  @if(it.suggested())
    @template.incidents.step(visit = visit, incident = it, step = "dismiss", label = "Dismiss")
  @elseif(it.confirmed() && it.rule() != null)
    @template.incidents.step(visit = visit, incident = it, step = "dismiss", label = "Dismiss", question = "Dismiss this incident? It will no longer excuse any job.")
  @endif
  @if(it.confirmed())@template.incidents.step(visit = visit, incident = it, step = "delete", label = "Delete", look = "btn-outline-danger", question = "Delete this incident for good? It will no longer excuse any job.")@endif
@endif
`, content = @`
<section class="panel" aria-label="Particulars">
  <p>
    @template.incidents.severity(it.severity()) @template.incidents.status(visit = visit, incident = it)
    @if(!it.confirmed())<span class="hint">It excuses no job unless it is confirmed.</span>@endif
  </p>
  <dl class="particulars">
    <dt>Reason</dt><dd>${page.reasons().title(it.reason())} <span class="hint">· ${it.group() == null ? "not in the list of reasons" : Reasons.label(it.group())}</span></dd>
    <dt>Period</dt><dd>${visit.time(it.from())}${it.to() == null ? ", with no end yet" : " to " + visit.time(it.to())} <span class="hint">· ${it.length(visit.now())}</span></dd>
    <dt>Nodes</dt>
    <dd>
      @if(it.nodes().isEmpty())Whole cluster@else${NodeRanges.of(it.nodes())} <span class="hint">· ${Words.count(it.nodes().size(), "node")}</span>@endif
      <a class="ms-2 text-nowrap" href="${visit.href(page.nodesOverTime(visit))}">States over time</a>
    </dd>
    @if(it.description() != null)<dt>Description</dt><dd class="user-text">${it.description()}</dd>@endif
  </dl>
</section>
<div class="stats">
  @template.frame.figure(label = "Jobs hit", value = Words.number(impact.jobsHit()), hint = impact.jobsHit() == 0 ? "" : "of " + Words.count(impact.usersHit(), "user"))
  @template.frame.figure(label = "Jobs failed", value = Words.number(impact.jobsFailed()), hint = "meanwhile, for any cause")
  @template.frame.figure(label = "Jobs excused", value = Words.number(impact.jobsExcused()), hint = "not held against their users")
  @template.frame.figure(label = "Core-hours lost", value = Words.number(impact.coreHoursLost()), hint = "by failed and excused jobs")
  @template.frame.figure(label = "Node-hours lost", value = Words.number(impact.nodeHoursLost()), hint = impact.nodeHoursLost() == null ? "no snapshot covers it" : "of " + Words.number(impact.nodeHours()))
</div>
@if(it.evidence() != null)
  <section class="panel" id="evidence">
    <h2>Evidence</h2>
    <p class="wrapping">
      ${it.evidence().summary()}${it.evidence().ongoing() ? ", not seen to end" : ""}. Found by the rule
      @if(visit.admin() && it.ruleSet() != null)<a href="${visit.href(Link.to("/rules/{}/rule/{}", it.ruleSet(), it.rule()))}">${it.rule()}</a>.@else${it.rule()}.@endif
    </p>
    <div class="table-responsive" tabindex="0">
      <table class="table table-sm">
        <thead><tr><th scope="col">Time</th><th scope="col">Event</th><th scope="col">Node, job or service</th><th scope="col">Reason or state</th></tr></thead>
        <tbody>
          @for(Incident.Sample sample : it.evidence().samples())
            !{Link subject = sample.page(visit);}
            <tr>
              <td class="text-nowrap">${visit.time(sample.at())}</td>
              <td>${Reasons.label(sample.kind())}</td>
              <td>@if(subject == null)${sample.subject()}@else<a href="${visit.href(subject)}">${sample.subject()}</a>@endif</td>
              <td class="wrapping">${Words.text(sample.detail())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    @if(it.evidence().hasMore())<p class="hint mt-2">These are the first ${it.evidence().samples().size()} events.</p>@endif
  </section>
@endif
<section class="panel" id="jobs">
  <div class="title-row mb-2">
    <h2 class="mb-0">Jobs that it hit</h2>
    @if(page.jobs().next() != null)<a href="${visit.href(visit.under("/jobs").with("incident", it.id()))}">All ${Words.count(impact.jobsHit(), "job")}</a>@endif
  </div>
  @if(page.jobs().items().isEmpty())
    <p class="empty">No stored job shared time and nodes with it.</p>
  @else
    <div class="table-responsive" tabindex="0">
      <table class="table">
        <thead><tr><th scope="col">Job</th><th scope="col">Name</th><th scope="col">User</th><th scope="col">State</th><th scope="col">Ended</th><th scope="col">Outcome</th></tr></thead>
        <tbody>
          @for(IncidentView.Job job : page.jobs().items())
            <tr>
              <th scope="row"><a href="${visit.href(Places.job(visit, job.id(), job.submit()))}">${job.id()}</a></th>
              <td class="wrapping">${Words.text(job.name())}</td>
              <td>@if(job.user() == null)${Words.UNKNOWN}@else<a href="${visit.href(Places.user(visit, job.user()))}">${job.user()}</a>@endif</td>
              <td>${Words.state(job.state())}</td>
              <td class="text-nowrap">${visit.time(job.end())}</td>
              <td>@template.frame.outcome(job.outcome())</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
</section>
<section class="panel" id="history">
  <h2>History</h2>
  <dl class="particulars">
    @for(IncidentView.Event event : page.history().items())
      <dt>${visit.time(event.time())}</dt>
      <dd>${event.done()} by ${event.actor()}@for(String line : event.lines(visit))<div class="hint">${line}</div>@endfor</dd>
    @endfor
  </dl>
  @if(page.history().next() != null)<p class="mt-2"><a href="${visit.data(visit.under("/incidents/{}/history", it.id()).with("format", "csv"))}" download="incident-${it.id()}-history.csv">The whole history as CSV</a></p>@endif
</section>
`)
