@import org.jobverdict.console.frame.*
@import org.jobverdict.console.reports.*
@param Visit visit
@param ReportPages.QueuePage page
!{Queue report = page.report();}
@template.frame.layout(visit = visit, title = "Reports", section = "Reports", actions = @`@template.reports.download(visit, page.route(), "queue")`, content = @`
@template.frame.tabs(visit, ReportPages.tabs(visit), "Queue")
<form class="panel filters">
  @template.reports.days(visit, page.days())
  <label>Cores of the cluster<input class="form-control form-control-sm" type="number" min="1" name="cores" value="${visit.query("cores")}" placeholder="optional"></label>
  <button class="btn btn-primary btn-sm">Show</button>
</form>
@template.frame.error(page.error())
@if(report != null && report.empty())
  <div class="panel"><p class="empty">No job waited or ran from ${page.days().words()}.</p></div>
@elseif(report != null)
  <div class="stats">
    @template.frame.figure("Jobs submitted", Words.number(report.jobsSubmitted()), Words.number(report.jobsCompleted()) + " of them have run and ended")
    @template.frame.figure("Median wait", Words.duration(report.waitP50Seconds()), "The mean is " + Words.duration(report.waitMeanSeconds()))
    @template.frame.figure(label = "Busy cores", value = Words.number(report.meanBusyCores()), hint = report.jobsWithoutCores() == 0 ? "Allocated on average" : "Without " + Words.count(report.jobsWithoutCores(), "job") + " of unknown size")
    @template.frame.figure(label = "Utilisation", value = Words.percent(report.utilisationPercent()), hint = report.cores() == null ? "Needs the cores of the cluster" : "Of " + Words.count(report.cores(), "core"))
  </div>
  <section class="panel">@template.frame.chart(report.load(visit.zone()))</section>
  <div class="columns">
    <section class="panel">@template.frame.chart(report.waits())</section>
    <section class="panel">@template.frame.chart(report.completed(visit.zone()))</section>
  </div>
  <section class="panel">
    <h2>Coefficients</h2>
    <table class="table table-sm">
      <tbody>
        <tr><th scope="row">Usage</th><td class="num pe-4">${Queue.coefficient(report.usageCoefficient())}</td><td class="hint">Run time of all jobs over the time from the first submission to the last end: how many ran at once.</td></tr>
        <tr><th scope="row">Node load</th><td class="num pe-4">${Queue.coefficient(report.nodeLoadCoefficient())}</td><td class="hint">@if(report.nodes() == null)Usage per node. It needs a snapshot of the nodes.@else Usage over the number of nodes, ${Words.number(report.nodes())}.@endif</td></tr>
        <tr><th scope="row">Service</th><td class="num pe-4">${Queue.coefficient(report.serviceCoefficient())}</td><td class="hint">Waiting time over run time, weighed by the share of jobs that have ended. Lower is better.</td></tr>
      </tbody>
    </table>
  </section>
@endif
`)
