@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@param Visit visit
@param DisputePages.Disputes page
@template.frame.layout(visit = visit, title = "Disputes", section = "Jobs", head = @`@template.jobs.styles(visit)`, content = @`
@template.frame.tabs(visit, Places.tabs(visit), "Disputes")
<div class="d-flex flex-wrap gap-3 align-items-center mb-3">
  <nav class="btn-group btn-group-sm" aria-label="Status">
    @for(String status : java.util.List.of("Open", "Accepted", "Rejected", "All"))
      !{boolean current = status.equalsIgnoreCase(page.status());}
      <a class="btn ${current ? "btn-primary" : "btn-outline-primary"}" aria-current="${current ? "true" : null}" href="${visit.href(page.withStatus(visit, status.toLowerCase(java.util.Locale.ROOT)))}">${status}</a>
    @endfor
  </nav>
  @if(!visit.query("job").isEmpty())
    <a class="pill main chip" href="${visit.href(visit.passing(visit.under("/disputes"), "status"))}" aria-label="Remove job: ${visit.query("job")}">job: ${visit.query("job")}@template.frame.icon("x-lg")</a>
  @endif
</div>
@template.frame.error(page.error())
@if(page.error() == null && page.disputes().items().isEmpty())
  <p class="panel empty">There are no ${page.status().equals("all") ? "" : page.status() + " "}disputes.@if(!visit.staff()) To dispute a verdict, open the job.@endif</p>
@endif
@for(Dispute dispute : page.disputes().items())
  <article class="panel columns">
    <div>
      <h2 class="user-text mb-1"><a href="${visit.href(Places.job(visit, dispute.job(), dispute.submit()))}">Job ${dispute.job()}</a>@if(dispute.user() != null) of ${dispute.user()}@endif</h2>
      <p class="hint mb-2">Judged @if(visit.admin())<a href="${visit.href(Link.to("/rules/{}/rule/{}", dispute.ruleSet(), dispute.conclusion()))}">${dispute.conclusion()}</a>@else<code>${dispute.conclusion()}</code>@endif by version ${dispute.ruleSet()} of the rules</p>
      @template.jobs.dispute(visit, dispute)
    </div>
    @if(visit.support() && dispute.open())
      @template.jobs.decision(visit, page, dispute)
    @elseif(visit.support())
      <details open="${page.refused().equals(dispute.id())}">
        <summary>Change the decision</summary>
        @template.jobs.decision(visit, page, dispute)
      </details>
    @endif
  </article>
@endfor
@if(page.refused().isEmpty())@template.frame.pager(visit, page.disputes().next())@endif
`)
