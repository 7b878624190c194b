@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@import org.jobverdict.facts.job.JobRecord
@param Visit visit
@param JobPage page
!{JobRecord job = page.job();}
<section class="panel" aria-labelledby="record">
  <h2 id="record">The scheduler's record</h2>
  <dl class="record">
    <dt>State</dt><dd>${Words.state(job.state())}@if(job.exitCode() != null && job.exitCode() != 0), exit code ${job.exitCode()}@endif</dd>
    @if(job.account() != null)<dt>Account</dt><dd><a href="${visit.href(Places.jobs(visit, "account", job.account()))}">${job.account()}</a></dd>@endif
    @if(job.partition() != null)<dt>Partition</dt><dd><a href="${visit.href(Places.jobs(visit, "partition", job.partition()))}">${job.partition()}</a>@if(job.qos() != null), QOS ${job.qos()}@endif</dd>@endif
    @if(job.reservation() != null)<dt>Reservation</dt><dd>${job.reservation()}</dd>@endif
    <dt>Nodes</dt><dd>${Words.text(job.nodeList())}</dd>
    <dt>Submitted</dt><dd>${visit.time(job.submit())}</dd>
    <dt>Started</dt><dd>${visit.time(job.startedAt())}</dd>
    <dt>Ended</dt><dd>${visit.time(job.end() == null ? job.endedAt() : job.end())}</dd>
    @if(job.commandLine() != null)<dt>Command</dt><dd><code>${job.commandLine()}</code></dd>@endif
    @if(!page.otherRuns().isEmpty())
      <dt>Other runs</dt>
      <dd>
        @for(JobList.Row run : page.otherRuns())
          <div><a href="${visit.href(Places.job(visit, run.id(), run.submit()))}">Submitted ${visit.time(run.submit())}</a> @template.frame.outcome(run.outcome())</div>
        @endfor
      </dd>
    @endif
  </dl>
  @if(!page.measured().metrics().isEmpty())
    <details class="further">
      <summary>All measurements</summary>
      <div class="table-responsive" tabindex="0">
        <table class="table table-sm small">
          <thead><tr><th>Metric</th><th class="num">Mean</th><th class="num">Peak</th><th class="num">Lowest node</th><th class="num">Highest node</th><th class="num">Covered</th><th>Source</th></tr></thead>
          <tbody>
            @for(Measured.Figure each : page.measured().metrics())
              <tr>
                <th scope="row" class="text-nowrap">${each.name()}</th>
                <td class="num">${Units.show(each.name(), each.avg(), each.atMost())}</td>
                <td class="num">${Units.show(each.name(), each.max())}</td>
                <td class="num">${Units.show(each.name(), each.avgMin())}</td>
                <td class="num">${Units.show(each.name(), each.avgMax())}</td>
                <td class="num">${Words.percent(100 * each.coverage())}</td>
                <td>${each.source()}${each.usable() ? "" : ", not used"}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    </details>
  @endif
</section>
