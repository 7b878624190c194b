@import org.jobverdict.console.frame.*
@import org.jobverdict.console.drafts.*
@param Visit visit
@param Editor page
!{Trial trial = page.trial();}
!{Trial.Verdict job = trial.verdict();}
<p class="text-break"><a href="${visit.href(Link.to("/clusters/{}/jobs/{}", job.cluster(), job.id()).with("submit", job.submit()))}">Job ${job.id()}</a> ${job.name()} <span class="hint">of ${Words.text(job.user())}</span></p>
<dl class="standings">
  <dt>${page.version().name()}</dt><dd>@template.frame.outcome(job.outcome()) ${job.conclusion()}</dd>
  <dt>Active rules</dt><dd>@template.frame.outcome(trial.active().outcome()) ${trial.active().conclusion()}</dd>
  <dt>Matched</dt>
  <dd>
    @for(Trial.Rule rule : trial.matched())
      <a class="me-2" href="${visit.href(visit.here().with("file", rule.file()).with("line", rule.line()))}">${rule.name()}</a>
    @else
      No rule
    @endfor
  </dd>
  @for(Trial.Conclusion conclusion : job.conclusions())
    <dt>Advice</dt><dd class="user-text"><strong>${conclusion.title()}.</strong> ${conclusion.advice()}</dd>
  @endfor
</dl>
@for(Trial.Rule rule : trial.about(page.file()))
  <form class="border-top pt-3 mt-3" method="post" action="${visit.href(page.version().page("/tests"))}">
    @template.frame.csrf(visit.shell())
    <input type="hidden" name="cluster" value="${job.cluster()}">
    <input type="hidden" name="job" value="${job.id()}">
    <input type="hidden" name="submit" value="${job.submit() == null ? null : job.submit().toString()}">
    <h3>${rule.name()} ${rule.matched() ? "matched" : "did not match"}</h3>
    @template.frame.error(rule.failure())
    <ul class="list-unstyled">
      @for(Trial.Condition condition : rule.conditions())
        <li class="mb-1 text-break"><span class="pill ${condition.held() ? "good" : "bad"}">${condition.held() ? "holds" : "fails"}</span> <code>${condition.text()}</code> <span class="hint">${condition.reason()}</span></li>
      @endfor
    </ul>
    <button class="btn btn-outline-primary btn-sm" name="rule" value="${rule.id()}">Keep this result as a test</button>
  </form>
@endfor
@if(!trial.notMeasured().isEmpty())
  <details class="mt-3">
    <summary>Not measured</summary>
    <ul class="mb-0">
      @for(var missing : trial.notMeasured().entrySet())
        <li><code>${missing.getKey()}</code>: ${missing.getValue()}</li>
      @endfor
    </ul>
  </details>
@endif
