@import org.jobverdict.console.frame.*
@import org.jobverdict.console.settings.*
@param Visit visit
@param PolicyListPages.Policies page
@template.settings.frame(visit = visit, title = "Policies", tab = "Policies", actions = @`
<a class="btn btn-primary" href="${visit.href(Link.to("/settings/new-policy"))}">@template.frame.icon("plus-lg") New policy</a>
`, content = @`
@template.frame.error(page.error())
<section class="panel">
  @if(page.policies().isEmpty())
    <p class="empty">There is no policy, so no running job is warned or cancelled.</p>
  @else
    <div class="table-responsive" tabindex="0">
      <table class="table">
        <thead><tr><th scope="col">Policy</th><th scope="col">State</th><th scope="col">What it does</th><th scope="col">Where</th></tr></thead>
        <tbody>
          @for(Policy policy : page.policies())
            <tr>
              <th scope="row"><a href="${visit.href(policy.page(""))}">${policy.title()}</a><div class="hint">${policy.id()}</div></th>
              <td>@template.settings.state(policy)</td>
              <td class="sentence">${policy.course()}@for(String note : policy.notes())<div class="hint">@template.frame.icon("exclamation-triangle") ${note}</div>@endfor</td>
              <td>${policy.reach()}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
</section>
<div class="columns">
  <form class="panel" method="post" action="${visit.href(Link.to("/settings/switch"))}">
    @template.frame.csrf(visit.shell())
    <h2>The switch</h2>
    @if(page.position().stopped())
      <p><span class="pill bad">@template.frame.icon("stop-circle-fill")stopped</span> by ${page.position().changedBy()} at ${visit.time(page.position().changed())}. No warning, cancellation or digest goes out.</p>
      <button class="btn btn-primary" name="stopped" value="false">Resume</button>
    @else
      <p><span class="pill good">@template.frame.icon("play-circle-fill")running</span> The switch stops all warnings, cancellations and digests at once, on every cluster.</p>
      <button class="btn btn-outline-danger" name="stopped" value="true">Stop everything</button>
    @endif
  </form>
  <section class="panel">
    <h2>Breakers</h2>
    <p class="hint">A cluster's breaker opens when so many jobs look idle that the monitoring may be broken. It holds everything back until you close it.</p>
    @for(var each : page.breakers())
      @if(each.getValue().open())
        <form class="mb-3" method="post" action="${visit.href(Link.to("/settings/breaker"))}">
          @template.frame.csrf(visit.shell())
          <input type="hidden" name="cluster" value="${each.getKey()}">
          <p class="mb-2"><span class="pill bad">@template.frame.icon("exclamation-octagon-fill")open</span> <strong>${each.getKey()}</strong>, since ${visit.time(each.getValue().opened())}. ${each.getValue().cause()}</p>
          <div class="filters">
            <label>If they really are idle, tolerate (%) <input class="form-control" type="number" name="tolerated" min="1" max="100"></label>
            <button class="btn btn-outline-primary">Close the breaker of ${each.getKey()}</button>
          </div>
        </form>
      @else
        <p class="mb-1"><span class="pill good">@template.frame.icon("check-circle-fill")closed</span> ${each.getKey()}
          @if(each.getValue().toleratedPercent() != null)<span class="hint">tolerates ${Words.percent(each.getValue().toleratedPercent())} idle jobs</span>@endif</p>
      @endif
    @else
      <p class="empty">There is no cluster yet.</p>
    @endfor
  </section>
</div>
`)
