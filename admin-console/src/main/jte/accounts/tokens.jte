@import org.jobverdict.console.frame.*
@import org.jobverdict.console.accounts.TokenPages
@param Visit visit
@param TokenPages.Tokens page
@template.frame.layout(visit = visit, title = "Tokens", section = "Settings", content = @`
@template.frame.tabs(visit, Navigation.settings(), "Tokens")
@template.frame.error(page.error())
<section class="panel">
  <h2>Tokens for programs</h2>
  @if(page.tokens().isEmpty())
    <p class="empty">There are none yet. A collector or a portal needs one to use the API.</p>
  @else
    <div class="table-responsive">
      <table class="table">
        <thead><tr><th scope="col">Name</th><th scope="col">Role</th><th scope="col" class="d-none d-md-table-cell">Created</th><th scope="col"><span class="visually-hidden">Changes</span></th></tr></thead>
        <tbody>
          @for(TokenPages.Token token : page.tokens())
            <tr>
              <th scope="row">${token.name()} <span class="hint">no. ${token.id()}</span></th>
              <td>@template.accounts.role(token.role(), token.user())</td>
              <td class="d-none d-md-table-cell text-nowrap">${visit.time(token.created())}</td>
              <td class="text-end">
                <form method="post" action="${visit.href(Link.to("/settings/tokens/{}/revoke", token.id()))}">
                  @template.frame.csrf(visit.shell())
                  <button class="btn btn-outline-danger btn-sm" aria-label="Revoke ${token.name()}" data-confirm="Revoke the token ${token.name()}? Whatever uses it is refused at once.">Revoke</button>
                </form>
              </td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
  <p class="hint mt-2">A token works until it is revoked. One that is set in <code>JOBVERDICT_ADMIN_TOKEN</code> is not listed.</p>
</section>
<section class="panel">
  <h2>New token</h2>
  <form class="row g-3" method="post" action="${visit.href(Link.to("/settings/tokens"))}">
    @template.accounts.grant(visit, "ingest", "Who or what will use it")
    <div class="col-12">@template.frame.csrf(visit.shell())<button class="btn btn-primary">Create token</button></div>
  </form>
</section>
`)
