@import org.jobverdict.console.frame.*
@import org.jobverdict.console.overview.*
@param Visit visit
@param OverviewPages.Overview page
@template.frame.layout(visit = visit, title = visit.cluster() == null ? "Overview" : "Overview of " + visit.cluster().name(), section = "Overview", head = @`
<link rel="stylesheet" href="${visit.shell().asset("overview/overview.css")}">
@if(visit.admin())<script type="module" src="${visit.shell().asset("overview/upload.js")}"></script>@endif
`, content = @`
@if(page.now() != null && page.now().breaker().open())
  <p class="alert alert-warning">
    @template.frame.icon("lightning-charge-fill") The breaker is open, so no job is warned or cancelled. ${page.now().breaker().cause()}
    @if(visit.admin())<a class="alert-link" href="${visit.href(Link.to("/settings/policies"))}">To the policies</a>@endif
  </p>
@endif
@if(page.past() == null)
  <section class="panel">
    <h2>No finished jobs yet</h2>
    @if(visit.admin())
      @template.overview.upload(visit)
    @else
      <p>Jobs show here once an administrator has sent them.</p>
    @endif
  </section>
@else
  @template.overview.figures(page.past().months())
@endif
@if(page.now() != null)
  @template.overview.now(visit, page.now())
@endif
@if(page.past() != null)
  <div class="columns">
    @template.overview.ranking(visit, page.past().conclusions(), page.past().months().hasGpus())
    @template.overview.ranking(visit, page.past().users(), page.past().months().hasGpus())
  </div>
@endif
@if(page.now() != null)
  @template.overview.sources(visit, page.now().sources())
@endif
@if(page.past() != null && visit.admin())
  <details class="panel upload">
    <summary>Upload a dump</summary>
    @template.overview.upload(visit)
  </details>
@endif
`)
