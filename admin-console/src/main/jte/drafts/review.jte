@import org.jobverdict.console.frame.*
@import org.jobverdict.console.drafts.*
@param Visit visit
@param ReviewPages.Review page
!{Version version = page.version();}
!{Checks checks = page.checks();}
@template.frame.layout(visit = visit, title = "Review " + version.name().toLowerCase(java.util.Locale.ROOT), section = "Rules", head = @`
<link rel="stylesheet" href="${visit.shell().asset("drafts/drafts.css")}">
<script type="module" src="${visit.shell().asset("drafts/backtest.js")}"></script>
`, crumbs = @`
<a href="${visit.href(Link.to("/rules"))}">Rules</a> <a href="${visit.href(Link.to("/rules/history"))}">History</a>
`, actions = @`
<a class="btn btn-outline-primary" href="${visit.href(version.page(""))}">@template.frame.icon("table") Its rules</a>
<a class="btn btn-outline-primary" href="${visit.href(version.page("/edit"))}">@template.frame.icon("code-slash") Edit as text</a>
`, content = @`
@template.frame.error(page.error())
<div class="review">
  <div>
    <section class="panel">
      <h2>${page.heading()}</h2>
      <p class="mb-1">@template.drafts.status(version) <span class="hint">by ${version.author()}, ${visit.time(version.created())}</span></p>
      <p class="user-text">${version.message()}</p>
      @template.drafts.difference(visit = visit, difference = page.difference(), editable = version)
    </section>
    <section class="panel">
      <h2>Tests</h2>
      @if(checks.tests() == null)
        <p>The tests cannot run until these errors are mended.</p>
      @elseif(checks.tests().failed() == 0)
        <p><span class="pill good">@template.frame.icon("check-circle-fill")passed</span> ${Words.count(checks.tests().passed(), "test")} ran, and none failed.</p>
      @else
        <p><span class="pill bad">@template.frame.icon("x-octagon-fill")failed</span> ${Words.number(checks.tests().failed())} of ${Words.count(checks.tests().passed() + checks.tests().failed(), "test")} failed.</p>
      @endif
      @template.drafts.remarks(visit, version, checks.errors(), "Error")
      @template.drafts.remarks(visit, version, checks.failures(), "Failed")
      @if(!checks.failures().isEmpty())
        <form class="filters align-items-center mb-3" method="post" action="${visit.href(version.page("/accept"))}">
          @template.frame.csrf(visit.shell())
          <button class="btn btn-outline-primary">Accept the new results</button>
          <span class="hint">If you meant this change, the tests are rewritten to expect it.</span>
        </form>
      @endif
      @template.drafts.remarks(visit, version, checks.warnings(), "Warning")
    </section>
    @if(checks.errors().isEmpty())
      @template.drafts.backtest(visit, version)
    @endif
  </div>
  <section class="panel">
    <h2>${version.retired() ? "Roll back" : "Publish"}</h2>
    @if(version.version().equals(page.active()))
      <p>This version has been active since ${visit.time(version.published())}, when ${version.publishedBy()} published it.</p>
    @elseif(page.overtaken())
      <p>This draft began from version ${version.origin()}, but version ${page.active()} is active now. Carry its changes over, so that
        <a href="${visit.href(Link.to("/rules/history").with("from", version.origin()).with("to", page.active()))}">what was published since</a> is not undone.</p>
      <form method="post" action="${visit.href(version.page("/rebase"))}">
        @template.frame.csrf(visit.shell())
        <button class="btn btn-primary">Rebase on version ${page.active()}</button>
      </form>
    @elseif(!checks.sound())
      <p>It cannot be published while ${checks.errors().isEmpty() ? "a test fails. Mend the rule or the test, or accept the new results" : "it has errors"}.</p>
    @else
      <form method="post" action="${visit.href(version.page("/publish"))}">
        @template.frame.csrf(visit.shell())
        <input type="hidden" name="replacing" value="${page.active()}">
        <p>It replaces version ${page.active()} at once, on every cluster. You can go back from the history.</p>
        <label class="form-check mb-3"><input class="form-check-input" type="checkbox" name="evaluate" checked> Judge stored jobs again
          <span class="hint d-block">Otherwise only new jobs get these rules.</span></label>
        <button class="btn btn-primary">${version.draft() ? "Publish" : "Roll back to " + version.version()}</button>
      </form>
    @endif
  </section>
</div>
`)
