@import org.jobverdict.console.frame.*
@param Visit visit
@param org.jobverdict.console.accounts.TokenPages.NewToken page
@template.frame.layout(visit = visit, title = "Token for " + page.name(), section = "Settings", crumbs = @`<a href="${visit.href(Link.to("/settings/tokens"))}">Tokens</a>`, content = @`
<section class="panel col-lg-8">
  <p class="alert alert-warning" role="status">@template.frame.icon("key") Copy it now. It is shown this once, and is not stored.</p>
  <label class="form-label" for="token">Token with the role ${page.role()}</label>
  <input class="form-control font-monospace" id="token" value="${page.token()}" readonly autocomplete="off" aria-describedby="token-hint">
  <p class="hint" id="token-hint">Programs send it in the header <code>Authorization: Bearer …</code></p>
  <a class="btn btn-primary" href="${visit.href(Link.to("/settings/tokens"))}">Done</a>
</section>
`)
