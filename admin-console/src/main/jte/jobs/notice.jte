@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@import org.jobverdict.rules.verdict.*
@param Visit visit
@param JobPage page
!{ExplainedAction cancellation = page.last("cancellation"); ExplainedAction warning = page.standingWarning();}
@if(cancellation != null)
  <p class="panel notice bad"><span>@template.frame.icon("x-octagon-fill") <strong>The policy ${cancellation.policy()} cancelled this job at ${visit.time(cancellation.time())}.</strong> <a href="#actions">See why</a></span></p>
@elseif(warning != null)
  <div class="panel notice warn">
    <div>
      @template.frame.icon("bell-fill") <strong>This job was warned at ${visit.time(warning.time())}.</strong>
      @if(warning.cancelAfter() != null && !page.keptSince(warning))If its problem lasts, it may be cancelled after ${visit.time(warning.cancelAfter())}.@endif
      ${page.keeping().obstacle()}
      <a href="#actions">See why</a>
    </div>
    @if(page.keeping().possible())
      <form method="post" action="${visit.href(page.under(visit, "/keep"))}">
        @template.frame.csrf(visit.shell())
        <button class="btn btn-primary btn-sm">Keep the job running</button>
      </form>
    @endif
  </div>
@endif
