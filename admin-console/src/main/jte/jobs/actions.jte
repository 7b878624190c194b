@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@import org.jobverdict.rules.verdict.*
@param Visit visit
@param JobPage page
@if(!page.actions().isEmpty())
  <section class="panel" aria-labelledby="actions">
    <h2 id="actions">Warnings and cancellation</h2>
    <ol class="steps">
      @for(ExplainedAction action : page.actions())
        <li>
          <strong>${action.heading()}</strong> <span class="hint">${visit.time(action.time())}, policy ${action.policy()}, version ${action.policyVersion()}</span>
          <div class="user-text">${action.detail()}@if(action.cancelAfter() != null) The deadline is ${visit.time(action.cancelAfter())}.@endif</div>
          @if(action.window() != null && (action.kind().equals("warning") || action.kind().equals("cancellation")))
            <details>
              <summary>What was measured</summary>
              <p class="my-2">@if(action.window().title() != null)<strong>${action.window().title()}.</strong>@endif From ${visit.time(action.window().from())} to ${visit.time(action.window().to())}, judged by version ${action.window().ruleSet()} of the rules.</p>
              <div class="table-responsive" tabindex="0">
                <table class="table table-sm w-auto">
                  <thead><tr><th>Metric</th><th class="num">Mean</th><th class="num">Peak</th><th class="num">Covered</th><th>Source</th></tr></thead>
                  <tbody>
                    @for(ExplainedAction.WindowMetric metric : action.window().metrics())
                      <tr><th scope="row">${metric.name()}</th><td class="num">${Units.show(metric.name(), metric.avg(), metric.atMost())}</td><td class="num">${Units.show(metric.name(), metric.max())}</td><td class="num">${Words.percent(100 * metric.coverage())}</td><td>${metric.source()}${metric.usable() ? "" : ", not used"}</td></tr>
                    @endfor
                  </tbody>
                </table>
              </div>
            </details>
          @endif
          @if(action.mail() != null)
            <details>
              <summary>${action.mail().accepted() == null ? "The mail, which was not sent (" + action.mail().state() + ")" : "The mail, sent at " + visit.time(action.mail().accepted())}</summary>
              <p class="user-text fw-semibold my-2">${action.mail().subject()}</p>
              @if(action.mail().text() != null)<pre>${action.mail().text()}</pre>@endif
            </details>
          @endif
        </li>
      @endfor
    </ol>
  </section>
@endif
