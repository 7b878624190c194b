@import org.jobverdict.console.frame.*
@param Visit visit
@param org.jobverdict.console.accounts.LoginPages.Password page
@template.frame.layout(visit = visit, title = "New password for " + page.name(), section = "Settings", crumbs = @`<a href="${visit.href(Link.to("/settings/accounts"))}">Logins</a>`, content = @`
@template.frame.error(page.error())
<form class="panel col-lg-6" method="post" action="${visit.href(visit.here())}">
  @template.frame.csrf(visit.shell())
  <label class="form-label" for="password">New password</label>
  <input class="form-control" id="password" name="password" type="password" minlength="12" autocomplete="new-password" required autofocus aria-describedby="password-hint">
  <p class="hint" id="password-hint">At least 12 characters. ${page.name().equals(visit.caller().name()) ? "You will have to sign in again." : "The login is signed out everywhere."}</p>
  <button class="btn btn-primary">Set password</button>
</form>
`)
