@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@param Visit visit
@param UserPage page
!{Year year = page.year();}
@template.frame.layout(visit = visit, title = page.user(), section = visit.staff() ? "Jobs" : "Statistics", head = @`@template.jobs.styles(visit)`, actions = @`
<a class="btn btn-outline-primary btn-sm" href="${visit.href(Places.jobs(visit, "user", page.user()))}">All jobs</a>
@if(!year.isEmpty())
  <a class="btn btn-outline-primary btn-sm" href="${visit.href(page.inYear(Places.jobs(visit, "user", page.user())).with("sort", "waste"))}">Largest waste</a>
  <a class="btn btn-outline-primary btn-sm" href="${visit.data(page.inYear(visit.under("/users/{}/stats", page.user())).with("format", "csv"))}" download="statistics.csv">@template.frame.icon("download") CSV</a>
@endif
`, content = @`
<p class="job-line">
  <strong>${year.name()}</strong>
  @if(year.hasEarlier())<a href="${visit.href(page.yearsOn(visit, -1))}">The year before</a>@endif
  @if(year.hasLater())<a href="${visit.href(page.yearsOn(visit, 1))}">The year after</a>@endif
</p>
@template.frame.error(page.error())
@if(year.isEmpty())
  <p class="panel empty">No job of this user ended in these months.</p>
@else
  <div class="stats">
    @template.frame.figure("Jobs", Words.number(year.sum("jobs")), Words.number(year.sum("inefficientJobs")) + " inefficient, " + Words.number(year.sum("unknownJobs")) + " not judged")
    @template.frame.figure("Efficient core time", Words.percent(year.efficientPercent("CpuSeconds")), "of " + Words.number(year.sum("judgedCpuSeconds") / 3600) + " judged core-hours")
    @template.frame.figure("Wasted core-hours", Words.number(year.sum("judgedJobs") == 0 ? null : Double.valueOf(year.sum("wasteCoreHours"))), "in inefficient jobs")
    @if(year.hasGpus())
      @template.frame.figure("Efficient GPU time", Words.percent(year.efficientPercent("GpuSeconds")), "of " + Words.number(year.sum("judgedGpuSeconds") / 3600) + " judged GPU-hours")
      @template.frame.figure("Wasted GPU-hours", Words.number(year.sum("judgedGpus") == 0 ? null : Double.valueOf(year.sum("wasteGpuHours"))), "in inefficient jobs")
    @endif
  </div>
  <section class="panel job-top">
    @template.frame.chart(page.efficiency(visit))
    <div class="trend">
      <h2>Trend</h2>
      @for(Year.Trend trend : year.trends())
        !{boolean up = trend.word().equals("improving"); boolean down = trend.word().equals("declining");}
        <p class="mb-2"><span class="pill ${up ? "good" : down ? "bad" : "muted"}">@template.frame.icon(up ? "arrow-up-right" : down ? "arrow-down-right" : "arrow-right")${trend.word()}</span> ${trend.what()}: from ${Words.percent(trend.before())} to <strong>${Words.percent(trend.now())}</strong> efficient</p>
      @endfor
      <p class="hint">${year.trends().isEmpty() ? "There are too few judged jobs to compare" : "This compares"} ${year.trendMonths()} with the three before.</p>
      @if(!page.effects().isEmpty())
        <h3>Efficient time after a contact</h3>
        <ul class="list-unstyled mb-1">
          @for(UserPage.Effect effect : page.effects())
            <li><span class="hint">${visit.time(effect.time()).substring(0, 10)}</span> ${effect.contact()}: <strong>${effect.change()}</strong></li>
          @endfor
        </ul>
        <details class="hint"><summary>How this is worked out</summary>${page.effects().get(0).method()}</details>
      @endif
    </div>
  </section>
  <section class="panel">
    @if(year.sum("inefficientJobs") == 0)<p class="empty">No job was found inefficient in these months.</p>@else@template.frame.chart(year.problems())@endif
  </section>
  <div class="columns">
    @for(Chart chart : year.amounts())<section class="panel">@template.frame.chart(chart)</section>@endfor
  </div>
@endif
<div class="columns">
  <section class="panel" aria-labelledby="mails">
    <h2 id="mails">Mails</h2>
    @if(page.mails().isEmpty())
      <p class="empty">No mail was sent in these months.</p>
    @else
      <div class="mails" tabindex="0" role="group" aria-label="List of mails">
        <table class="table table-sm">
          <thead><tr><th>Sent</th><th>Subject</th></tr></thead>
          <tbody>@for(UserPage.Mail mail : page.mails())<tr><td class="text-nowrap">${visit.time(mail.accepted())}</td><td class="user-text">${Words.text(mail.subject())}</td></tr>@endfor</tbody>
        </table>
      </div>
    @endif
  </section>
  @if(visit.staff())@template.jobs.consultations(visit, page)@endif
</div>
`)
