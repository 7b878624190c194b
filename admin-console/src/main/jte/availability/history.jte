@import org.jobverdict.console.frame.*
@import org.jobverdict.console.availability.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param HistoryView page
!{Figures all = page.figures();}
@template.availability.tab(visit = visit, tab = "Over time", partitions = page.partitions(), content = @`
@if(all.observedSeconds() == 0)
  <p class="panel empty mb-3">No node was observed in this period, so its availability is not known.</p>
@else
  <p class="hint mb-2">${Words.count(all.nodes(), "node")} from ${visit.time(all.from())} to ${visit.time(all.to())}.@if(all.unobservedSeconds() > 0) No snapshot covers ${all.unobservedShare()} of that time, which counts neither as up nor as down.@endif</p>
  <div class="stats">
    @template.frame.figure(label = "Overall availability", value = Figures.percent(all.overallPercent()), hint = "of the observed time")
    @template.frame.figure(label = "Scheduled availability", value = Figures.percent(all.scheduledPercent()), hint = "planned work aside")
    @template.frame.figure(label = "Outages", value = Words.number(all.outages()), hint = Words.count(all.failures(), "failure") + " among them")
    @template.frame.figure(label = "Time to repair", value = Words.duration(all.meanTimeToRepairSeconds()), hint = "mean of ended outages")
    @template.frame.figure(label = "Time between failures", value = Words.duration(all.meanTimeBetweenFailuresSeconds()), hint = "mean for one node")
    @template.frame.figure(label = "Without an incident", value = Words.percent(all.withoutIncidentPercent()), hint = "of the unavailable time")
  </div>
  <section class="panel d-grid gap-3" aria-label="Charts">
    @template.frame.chart(page.states(visit))
    @template.frame.chart(page.unavailable(visit))
    <p class="hint">
      Counted every ${Words.duration(HistoryView.step(all).toSeconds())}, so a shorter outage may not show; the figures count them all.
      @if(!page.incidents().items().isEmpty())
        Bands mark <a href="${visit.href(HistoryView.incidentList(visit))}">${page.incidents().next() == null ? "" : "the latest "}${Words.count(page.incidents().items().size(), "incident")}</a>: red for emergencies, amber for maintenance, grey for changes of mode.
      @endif
    </p>
  </section>
  @if(!page.months().isEmpty())<section class="panel" aria-label="Months">@template.frame.chart(page.byMonth(visit))</section>@endif
  @if(all.partitions().size() > 1)
    <section class="panel" id="partitions">
      <div class="title-row mb-2"><h2 class="mb-0">By partition</h2>@template.availability.csv(visit = visit, route = HistoryView.scoped(visit, "/availability"), name = "availability")</div>
      <div class="table-responsive" tabindex="0">
        <table class="table">
          <thead><tr><th scope="col">Partition</th><th scope="col" class="num">Nodes</th><th scope="col" class="num">Overall</th><th scope="col" class="num">Scheduled</th><th scope="col" class="num">Outages</th><th scope="col" class="num">Time to repair</th><th scope="col" class="num">Time between failures</th></tr></thead>
          <tbody>
            @for(Figures each : all.partitions())
              <tr>
                <th scope="row"><a href="${visit.href(visit.here().with("partition", each.partition()))}">${each.partition()}</a></th>
                <td class="num">${Words.number(each.nodes())}</td>
                <td class="num">${Figures.percent(each.overallPercent())}</td>
                <td class="num">${Figures.percent(each.scheduledPercent())}</td>
                <td class="num">${each.observedSeconds() == 0 ? Words.UNKNOWN : Words.number(each.outages())}</td>
                <td class="num">${Words.duration(each.meanTimeToRepairSeconds())}</td>
                <td class="num">${Words.duration(each.meanTimeBetweenFailuresSeconds())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    </section>
  @endif
  @if(!all.reasons().isEmpty())
    <div class="columns">
      <section class="panel" id="causes">
        <div class="title-row mb-2"><h2 class="mb-0">Unavailable time by reason</h2>@template.availability.csv(visit = visit, route = HistoryView.scoped(visit, "/availability/reasons"), name = "unavailable-time")</div>
        <div class="table-responsive" tabindex="0">
          <table class="table">
            <thead><tr><th scope="col">Reason</th><th scope="col">Given by</th><th scope="col" class="num">Outages</th><th scope="col" class="num">Node-hours</th><th scope="col" class="num">Share</th></tr></thead>
            <tbody>
              @for(Figures.Cause cause : all.reasons().stream().limit(HistoryView.MOST_CAUSES).toList())
                <tr>
                  <th scope="row" class="wrapping">${cause.title(page.reasons())}</th>
                  <td>${cause.origin()}</td>
                  <td class="num">${Words.number(cause.outages())}</td>
                  <td class="num">${Figures.hours(cause.unavailableSeconds())}</td>
                  <td class="num">${Words.percent(cause.percent())}</td>
                </tr>
              @endfor
            </tbody>
          </table>
        </div>
        @if(all.reasons().size() > HistoryView.MOST_CAUSES)<p class="hint mt-2">The largest ${HistoryView.MOST_CAUSES}. The CSV has all.</p>@endif
      </section>
      <section class="panel" id="outages">
        <div class="title-row mb-2"><h2 class="mb-0">Outages</h2>@template.availability.csv(visit = visit, route = HistoryView.scoped(visit, "/outages"), name = "outages")</div>
        <div class="table-responsive" tabindex="0">
          <table class="table">
            <thead><tr><th scope="col">Node</th><th scope="col">From</th><th scope="col" class="num">Lasted</th><th scope="col">Slurm's reason</th></tr></thead>
            <tbody>
              @for(HistoryView.Outage outage : page.outages().items())
                <tr>
                  <th scope="row"><a href="${visit.href(visit.here().with("node", outage.node()))}">${outage.node()}</a></th>
                  <td class="text-nowrap">${visit.time(outage.from())}</td>
                  <td class="num">${outage.to() == null || !outage.startSeen() ? "≥ " : ""}${Words.duration(outage.seconds())}</td>
                  <td class="wrapping">${outage.reason() == null && outage.maintenance() ? "Maintenance" : Words.text(outage.reason())}</td>
                </tr>
              @endfor
            </tbody>
          </table>
        </div>
        @if(page.outages().next() != null)<p class="hint mt-2">The latest ${page.outages().items().size()}. The CSV has all.</p>@endif
      </section>
    </div>
  @endif
@endif
<section class="panel" id="recurrence">
  <div class="title-row mb-2">
    <h2 class="mb-0">Recurrence and impact by reason</h2>
    @if(!page.recurrences().isEmpty())@template.availability.csv(visit = visit, route = HistoryView.during(visit, visit.under("/impact/reasons")), name = "impact-by-reason")@endif
  </div>
  @if(page.recurrences().isEmpty())
    <p class="empty">No confirmed incident began in this period.</p>
  @else
    <div class="table-responsive" tabindex="0">
      <table class="table">
        <thead><tr><th scope="col">Reason</th><th scope="col">Group</th><th scope="col" class="num">Incidents</th><th scope="col" class="num">Recurs every</th><th scope="col" class="num">Mean length</th><th scope="col" class="num">Node-hours lost</th><th scope="col" class="num">Jobs hit</th><th scope="col" class="num">Users hit</th><th scope="col" class="num">Core-hours lost</th></tr></thead>
        <tbody>
          @for(HistoryView.Recurrence each : page.recurrences())
            <tr>
              <th scope="row" class="wrapping"><a href="${visit.href(HistoryView.during(visit, visit.under("/incidents")).with("reason", each.reason()))}">${each.title()}</a></th>
              <td>${Reasons.label(each.group())}</td>
              <td class="num">${Words.number(each.incidents())}</td>
              <td class="num">${Words.duration(each.meanSecondsBetween())}</td>
              <td class="num">${Words.duration(each.meanSeconds())}</td>
              <td class="num">${Words.number(each.nodeHoursLost())}</td>
              <td class="num">${Words.number(each.jobsHit())}</td>
              <td class="num">${Words.number(each.usersHit())}</td>
              <td class="num">${Words.number(each.coreHoursLost())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    <p class="hint mt-2">Confirmed incidents that began in this period, anywhere in the cluster.</p>
  @endif
</section>
`)
