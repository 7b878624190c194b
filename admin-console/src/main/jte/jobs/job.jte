@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@import org.jobverdict.facts.job.JobRecord
@import org.jobverdict.rules.verdict.*
@param Visit visit
@param JobPage page
!{JobRecord job = page.job();}
@template.frame.layout(visit = visit, title = "Job " + job.id(), section = "Jobs", head = @`
@template.jobs.styles(visit)
<script type="module" src="${visit.shell().asset("jobs/job.js")}"></script>
`, crumbs = @`
<a href="${visit.href(visit.under("/jobs"))}">Jobs</a>
@if(job.user() != null)<a href="${visit.href(Places.user(visit, job.user()))}">${job.user()}</a>@endif
`, actions = @`
@if(page.grafana() != null)
  <a class="btn btn-outline-primary btn-sm" href="${page.grafana()}" rel="noreferrer">@template.frame.icon("box-arrow-up-right") Open in Grafana</a>
@endif
`, content = @`
<p class="job-line">
  @if(job.name() != null)<strong class="user-text">${job.name()}</strong>@endif
  @if(job.state() != null)<span>${Words.state(job.state())}</span>@endif
  @if(job.startedAt() != null)<span>started ${visit.time(job.startedAt())}</span>@endif
</p>
@template.frame.error(page.error())
@template.jobs.notice(visit, page)
<div class="job-top">
  <section class="panel verdict ${page.tone()}" aria-labelledby="verdict">
    @template.frame.outcome(page.verdict().outcome().word())
    <h2 id="verdict" class="user-text">${page.headline()}</h2>
    <p class="user-text">${page.summary()}@if(job.unfinished()) The job has not ended, so this may change.@endif</p>
    @if(page.leading() != null)
      @template.jobs.advice(page.leading().advice())
      <p class="small"><a href="#rule-${page.leading().id()}">Why this verdict?</a></p>
    @endif
    @for(Conclusion each : page.further())
      <details class="further" open="${each.kind() == Conclusion.Kind.ADVICE}">
        <summary><span class="hint">${each.kind() == Conclusion.Kind.ADVICE ? "Advice" : page.leading() == null ? "Excused" : "Also"}:</span> ${each.title()}</summary>
        @template.jobs.advice(each.advice())
      </details>
    @endfor
    @if(!page.explanation().whyNotJudged().isEmpty())
      <div class="further">
        <h3>@template.frame.icon("eye-slash") Not judged</h3>
        <ul class="mb-0 ps-3">@for(String why : page.explanation().whyNotJudged())<li>${why}</li>@endfor</ul>
      </div>
    @endif
    @for(Dispute dispute : page.disputes())
      <div class="further">
        @template.jobs.dispute(visit, dispute)
        @if(visit.support())<a class="small" href="${visit.href(visit.under("/disputes").with("job", job.id()))}">${dispute.open() ? "Decide on it" : "Change the decision"}</a>@endif
      </div>
    @endfor
    @if(page.mayDispute(visit))
      <details class="further" open="${visit.form().containsKey("comment")}">
        <summary>Dispute this verdict</summary>
        <form method="post" action="${visit.href(page.under(visit, "/disputes"))}">
          @template.frame.csrf(visit.shell())
          <label class="form-label" for="comment">Why is it wrong?</label>
          <textarea class="form-control" id="comment" name="comment" rows="3" maxlength="4000" required>${visit.field("comment")}</textarea>
          <p class="hint my-2">If the staff agree, the job is excused and counts as no waste.</p>
          <button class="btn btn-primary btn-sm">Send the dispute</button>
        </form>
      </details>
    @endif
  </section>
  @template.jobs.use(page)
</div>
@template.jobs.levels(visit, page)
@template.jobs.series(visit, page)
@template.jobs.actions(visit, page)
<div class="columns">
  @template.jobs.rules(visit, page)
  @template.jobs.facts(visit, page)
</div>
`)
