@import org.jobverdict.console.jobs.Places
@import org.jobverdict.console.frame.*
@import org.jobverdict.console.settings.*
@param Visit visit
@param PolicyPage.Stored stored
<section class="panel" id="record">
  <h2>What it rehearsed and did</h2>
  @if(!visit.clusters().isEmpty())
    <form class="filters mb-2" action="${visit.href(stored.policy().page(""))}#record">
      <label>On cluster <select class="form-select" name="cluster">@for(Visit.Cluster each : visit.clusters())<option selected="${each.name().equals(stored.cluster())}">${each.name()}</option>@endfor</select></label>
      <label>Step <select class="form-select" name="kind"><option value="">Any</option>@for(String kind : java.util.List.of("warning", "cancellation", "refusal", "recovery", "keep"))<option selected="${kind.equals(visit.query("kind"))}">${kind}</option>@endfor</select></label>
      <label>Rehearsed or real <select class="form-select" name="rehearsal"><option value="">Both</option><option value="true" selected="${visit.query("rehearsal").equals("true")}">Rehearsed</option><option value="false" selected="${visit.query("rehearsal").equals("false")}">Real</option></select></label>
      <button class="btn btn-outline-primary">Show</button>
    </form>
  @endif
  @if(stored.actions().items().isEmpty())
    <p class="empty">Nothing of this kind is on record. A policy acts only on running jobs that have series.</p>
  @else
    <div class="table-responsive" tabindex="0">
      <table class="table">
        <thead><tr><th scope="col">Time</th><th scope="col">Step</th><th scope="col">Job</th><th scope="col">User</th><th scope="col">Detail</th></tr></thead>
        <tbody>
          @for(PolicyPage.Action action : stored.actions().items())
            <tr>
              <td class="text-nowrap">${visit.time(action.time())}</td>
              <td class="text-nowrap">${action.kind()} @if(action.rehearsal())<span class="pill main">rehearsed</span>@endif</td>
              <td><a href="${visit.href(Link.to("/clusters/{}/jobs/{}", stored.cluster(), action.job()).with("submit", action.submit()))}">${action.job()}</a></td>
              <td><a href="${visit.href(Places.user(visit, stored.cluster(), action.user()))}">${action.user()}</a></td>
              <td class="sentence">${action.detail()}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
  @template.frame.pager(visit, stored.actions().next())
  <details class="mt-3">
    <summary>Latest changes to the policy</summary>
    <ul class="mb-0">
      @for(PolicyPage.Revision revision : stored.revisions())
        <li>Version ${revision.version()}: ${revision.action()} by ${revision.actor()}, ${visit.time(revision.time())}</li>
      @endfor
    </ul>
  </details>
</section>
