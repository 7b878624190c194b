@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@import org.jobverdict.rules.verdict.*
@param Visit visit
@param JobPage page
<section class="panel" aria-labelledby="use">
  <h2 id="use">Used against allocated</h2>
  @if(page.uses().isEmpty())<p class="empty">The job has not run.</p>@endif
  @for(Use use : page.uses())
    <div class="meter">
      <span>${use.label()}</span>
      <span><strong>${use.figure()}</strong> <span class="hint">${use.of()}</span></span>
      @if(use.percent() != null)<progress class="bar" max="100" value="${use.percent()}" aria-label="${use.label()}"></progress>@endif
    </div>
  @endfor
  @if(!page.verdict().indicators().isEmpty())
    <h3 class="mt-4 mb-0">Indicators</h3>
    <p class="hint mb-2">Level 0 is just past the threshold, and 1 is the worst.</p>
    @for(Indicator indicator : page.verdict().indicators())
      <div class="meter warn">
        <a href="#rule-${indicator.id()}">${page.titleOf(indicator)}</a>
        <span><span class="hint">level</span> <strong>${String.format(java.util.Locale.ROOT, "%.2f", indicator.level())}</strong></span>
        <progress class="bar" max="1" value="${indicator.level()}" aria-label="${page.titleOf(indicator)}"></progress>
        <span class="hint">${page.evidenceOf(indicator)}</span>
      </div>
    @endfor
  @endif
  @if(!page.verdict().tags().isEmpty())
    <h3 class="mt-4">Tags</h3>
    <div class="d-flex flex-wrap gap-2">
      @for(String tag : page.verdict().tags())
        <a class="pill muted chip" href="${visit.href(Places.jobs(visit, "tag", tag))}">@template.frame.icon("tag")${tag}</a>
      @endfor
    </div>
  @endif
</section>
