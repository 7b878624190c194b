@import org.jobverdict.console.frame.*
@import org.jobverdict.console.drafts.*
@param Visit visit
@param Version version
<section class="panel" id="backtest" data-route="${visit.data(version.route("/backtest"))}" data-clusters="${visit.href(Link.to("/clusters"))}">
  <h2>What it would do to stored jobs</h2>
  <form class="filters">
    <label>Cluster <select class="form-select" name="cluster"><option value="">All</option>@template.drafts.clusters(visit, "")</select></label>
    <label>From <input class="form-control" type="date" name="from"></label>
    <label>Before <input class="form-control" type="date" name="to"></label>
    <button class="btn btn-outline-primary" name="start">Backtest</button>
    <button class="btn btn-outline-danger" name="stop" type="button" hidden>Stop</button>
  </form>
  <progress class="bar mt-3" aria-label="Jobs judged" hidden></progress>
  <p class="mt-3 mb-0" role="status">A backtest judges them by these rules, and changes nothing.</p>
  <div class="table-responsive mt-2" data-part="changes" tabindex="0" hidden>
    <table class="table">
      <thead><tr><th scope="col">Stored verdict</th><th scope="col">Would become</th><th scope="col" class="num">Jobs</th><th scope="col" class="num">Users</th><th scope="col" class="num">Core-hours</th><th scope="col" class="num">GPU-hours</th><th scope="col">Largest jobs</th></tr></thead>
      <tbody></tbody>
    </table>
  </div>
  <p class="mt-2 mb-0" data-part="suggestions" hidden></p>
  <details class="mt-2" data-part="users" hidden><summary>Whose jobs change</summary><ul class="mb-0"></ul></details>
  <details class="mt-2" data-part="warnings" hidden><summary></summary><ul class="mb-0 text-break"></ul></details>
  @for(String outcome : java.util.List.of("efficient", "inefficient", "excused", "unknown"))
    <template data-outcome="${outcome}">@template.frame.outcome(outcome)</template>
  @endfor
</section>
