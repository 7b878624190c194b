@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@import org.jobverdict.rules.verdict.*
@param Visit visit
@param JobPage page
@if(!page.verdict().indicators().isEmpty() || !page.verdict().tags().isEmpty())
<section class="panel">
  @if(!page.verdict().indicators().isEmpty())
    <h2 class="mb-0">Indicators</h2>
    <p class="hint mb-2">Level 0 is just past the threshold, and 1 is the worst.</p>
    <div class="levels">
    @for(Indicator indicator : page.verdict().indicators())
      <div class="meter warn">
        <a href="#rule-${indicator.id()}">${page.titleOf(indicator)}</a>
        <span><span class="hint">level</span> <strong>${String.format(java.util.Locale.ROOT, "%.2f", indicator.level())}</strong></span>
        <progress class="bar" max="1" value="${indicator.level()}" aria-label="${page.titleOf(indicator)}"></progress>
        <span class="hint">${page.evidenceOf(indicator)}</span>
      </div>
    @endfor
    </div>
  @endif
  @if(!page.verdict().tags().isEmpty())
    <div class="d-flex flex-wrap align-items-center gap-2">
      <h2 class="mb-0 me-2">Tags</h2>
      @for(String tag : page.verdict().tags())
        <a class="pill muted chip" href="${visit.href(Places.jobs(visit, "tag", tag))}">@template.frame.icon("tag")${tag}</a>
      @endfor
    </div>
  @endif
</section>
@endif
