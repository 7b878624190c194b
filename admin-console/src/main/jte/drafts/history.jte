@import org.jobverdict.console.frame.*
@import org.jobverdict.console.drafts.*
@param Visit visit
@param HistoryPages.History page
!{HistoryPages.Evaluation run = page.evaluation();}
@template.frame.layout(visit = visit, title = "History of the rules", section = "Rules", head = @`
<link rel="stylesheet" href="${visit.shell().asset("drafts/drafts.css")}">
<script type="module" src="${visit.shell().asset("drafts/evaluation.js")}"></script>
`, crumbs = @`
<a href="${visit.href(Link.to("/rules"))}">Rules</a>
`, content = @`
<div class="columns">
  <section class="panel">
    <h2>Compare two versions</h2>
    <form class="filters" action="${visit.href(Link.to("/rules/history"))}">
      <label>From version <input class="form-control" name="from" value="${visit.query("from")}" size="8" inputmode="numeric" required></label>
      <label>To version <input class="form-control" name="to" value="${visit.query("to").isEmpty() ? page.active() : visit.query("to")}" size="8" inputmode="numeric" required></label>
      <button class="btn btn-outline-primary">Compare</button>
    </form>
  </section>
  <section class="panel">
    <h2>Stored verdicts</h2>
    @if(run != null && run.running())
      <form id="evaluation" method="post" action="${visit.href(Link.to("/rules/history/evaluations/{}/stop", run.id()))}" data-route="${visit.data(Link.to("/evaluations/{}", run.id()))}">
        @template.frame.csrf(visit.shell())
        <div class="d-flex gap-3 align-items-center">
          <progress class="bar" aria-label="Jobs judged again" value="${run.done()}" max="${Math.max(1, run.total())}"></progress>
          <button class="btn btn-outline-danger btn-sm">Stop</button>
        </div>
        <p class="mt-2 mb-0" role="status">Judging again: ${Words.number(run.done())} of ${Words.count(run.total(), "job")}.</p>
      </form>
    @else
      <form method="post" action="${visit.href(Link.to("/rules/history/evaluations"))}">
        @template.frame.csrf(visit.shell())
        <p class="mb-2">
          @if(run == null)
            Each stays as its own version gave it.
          @elseif(run.state().equals("done"))
            Judged again: ${Words.count(run.done(), "job")}${run.cluster() == null ? "" : " of " + run.cluster()}, at ${visit.time(run.created())}.
          @else
            Judging again ${run.state()} after ${Words.number(run.done())} of ${Words.count(run.total(), "job")}. ${run.failure()}
          @endif
        </p>
        <button class="btn btn-outline-primary btn-sm" data-confirm="Judge every stored job again by version ${page.active()}?">Judge all by version ${page.active()}</button>
      </form>
    @endif
  </section>
</div>
@template.frame.error(page.comparison().error())
@if(page.comparison().difference() != null)
  <section class="panel">
    <h2>From version ${visit.query("from")} to version ${visit.query("to")}</h2>
    @template.drafts.difference(visit = visit, difference = page.comparison().difference())
  </section>
@endif
<form class="panel" method="post">
  @template.frame.csrf(visit.shell())
  <input type="hidden" name="replacing" value="${page.active()}">
  <div class="d-flex flex-wrap justify-content-between column-gap-3">
    <h2>Versions</h2>
    @if(page.versions().items().stream().anyMatch(Version::retired))
      <label class="form-check"><input class="form-check-input" type="checkbox" name="evaluate" checked> Judge stored jobs again after a rollback</label>
    @endif
  </div>
  <div class="table-responsive" tabindex="0">
    <table class="table">
      <thead><tr><th scope="col">Version</th><th scope="col">Status</th><th scope="col">Change</th><th scope="col">Made</th><th scope="col">Last published</th><td></td></tr></thead>
      <tbody>
        @for(Version version : page.versions().items())
          <tr>
            <th scope="row" class="text-nowrap"><a href="${visit.href(version.page("/review"))}">${version.name()}</a></th>
            <td>@template.drafts.status(version)</td>
            <td class="user-text message">${Words.text(version.message())}</td>
            <td class="text-nowrap">${visit.time(version.created())}<div class="hint">${version.author()}</div></td>
            <td class="text-nowrap">${visit.time(version.published())}<div class="hint">${version.publishedBy()}</div></td>
            <td class="num">
              @if(version.retired())
                <button class="btn btn-outline-primary btn-sm" formaction="${visit.href(version.page("/publish"))}" data-confirm="Make version ${version.version()} active in place of version ${page.active()}?">Roll back to ${version.version()}</button>
              @endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  @template.frame.pager(visit, page.versions().next())
</form>
`)
