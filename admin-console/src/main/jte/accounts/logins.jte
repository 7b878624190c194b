@import org.jobverdict.console.frame.*
@import org.jobverdict.console.accounts.LoginPages
@import org.jobverdict.console.signin.OtherWays
@param Visit visit
@param LoginPages.Logins page
@template.frame.layout(visit = visit, title = "Logins", section = "Settings", content = @`
@template.frame.tabs(visit, Navigation.settings(), "Logins")
@template.frame.error(page.error())
<section class="panel">
  <h2>Local logins</h2>
  @if(page.logins().isEmpty())
    <p class="empty">There are none. One with the role admin lets you in while other ways are down.</p>
  @else
    <div class="table-responsive">
      <table class="table">
        <thead><tr><th scope="col">Name</th><th scope="col">Role</th><th scope="col" class="d-none d-md-table-cell">Created</th><th scope="col"><span class="visually-hidden">Changes</span></th></tr></thead>
        <tbody>
          @for(LoginPages.Login login : page.logins())
            !{boolean own = login.name().equals(visit.caller().name());}
            <tr>
              <th scope="row">${login.name()} @if(own)<span class="hint">(you)</span>@endif</th>
              <td>@template.accounts.role(login.role(), login.user())</td>
              <td class="d-none d-md-table-cell text-nowrap">${visit.time(login.created())}</td>
              <td>
                <form class="d-flex flex-column flex-md-row justify-content-end gap-2" method="post" action="${visit.href(Link.to("/settings/accounts/delete"))}">
                  @if(!own)
                    @template.frame.csrf(visit.shell())
                    <button class="btn btn-outline-danger btn-sm" name="login" value="${login.name()}" aria-label="Delete ${login.name()}" data-confirm="Delete the login ${login.name()}? It is signed out at once.">Delete</button>
                  @endif
                  <a class="btn btn-outline-primary btn-sm" href="${visit.href(Link.to("/settings/accounts/password").with("login", login.name()))}" aria-label="New password for ${login.name()}">New password</a>
                </form>
              </td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
</section>
<section class="panel">
  <h2>New login</h2>
  <form class="row g-3" method="post" action="${visit.href(Link.to("/settings/accounts"))}">
    @template.accounts.grant(visit, "user", "To sign in with")
    <div class="col-md-6 col-xl-3">
      <label class="form-label" for="password">Password</label>
      <input class="form-control" id="password" name="password" type="password" minlength="12" autocomplete="new-password" required aria-describedby="password-hint">
      <div class="hint" id="password-hint">At least 12 characters</div>
    </div>
    <div class="col-12">@template.frame.csrf(visit.shell())<button class="btn btn-primary">Create login</button></div>
  </form>
</section>
<div class="columns">
  <section class="panel">
    <h2>Other ways to sign in</h2>
    @if(page.others().ways().isEmpty())
      <p>None is set up. LDAP, OpenID Connect or a proxy's header would let every user see their jobs without a local login.</p>
    @else
      <dl class="row mb-2">
        @for(OtherWays.Line way : page.others().ways())
          <dt class="col-sm-4 fw-medium">${way.label()}</dt><dd class="col-sm-8 text-break">${way.text()}</dd>
        @endfor
      </dl>
      <h3>Who gets which role</h3>
      <dl class="row mb-2">
        @for(OtherWays.Line role : page.others().roles())
          <dt class="col-sm-4">@template.accounts.role(role.label(), null)</dt><dd class="col-sm-8 text-break">${role.text()}</dd>
        @endfor
      </dl>
    @endif
    <p class="hint">These are set in the service's configuration, under <code>jobverdict.sign-in</code>.</p>
  </section>
  <section class="panel">
    <h2>Sign someone out</h2>
    <p>This ends their sessions in every browser. A change of their groups counts from their next sign-in.</p>
    <form class="filters" method="post" action="${visit.href(Link.to("/settings/accounts/sign-out"))}">
      @template.frame.csrf(visit.shell())
      <label>Who<input class="form-control" name="person" value="${visit.field("person")}" autocomplete="off" required></label>
      <button class="btn btn-outline-primary">End sessions</button>
    </form>
    <p class="mb-0">For someone who has left: <a href="${visit.href(Link.to("/settings/accounts/erase"))}">Erase a user's personal data</a></p>
  </section>
</div>
`)
