@import org.jobverdict.console.jobs.*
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
</section>
