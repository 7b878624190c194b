@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@import org.jobverdict.rules.verdict.*
@param Visit visit
@param JobPage page
<section class="panel" aria-labelledby="rules">
  <h2 id="rules" class="mb-0">Why each rule did or did not match</h2>
  <p class="hint">Judged by version ${page.verdict().ruleSet()} of the rules.</p>
  @for(JobPage.Rules group : page.rules())
    <details class="further" open="${group.open()}">
      <summary>${group.title()} <span class="pill muted">${group.rules().size()}</span></summary>
      @for(Explanation.RuleResult rule : group.rules())
        <div class="rule" id="rule-${rule.id()}" tabindex="-1">
          <strong>${rule.title()}</strong>
          <span class="hint">${rule.kind().word()} @if(visit.admin())<a href="${visit.href(Link.to("/rules/{}/rule/{}", page.verdict().ruleSet(), rule.name()))}">${rule.name()}</a>@else${rule.name()}@endif</span>
          @if(rule.failure() != null)<p class="alert alert-danger py-1 my-1">It failed: ${rule.failure()}</p>@endif
          <ul>
            @for(Explanation.ConditionResult condition : rule.conditions())
              <li><span class="pill ${condition.held() ? "main" : "muted"}">${condition.held() ? "yes" : "no"}</span><div><code>${condition.text()}</code><div class="hint">${condition.reason()}</div></div></li>
            @endfor
          </ul>
        </div>
      @endfor
    </details>
  @endfor
</section>
