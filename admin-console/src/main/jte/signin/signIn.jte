@import org.jobverdict.console.frame.*
@param Shell shell
@param org.jobverdict.console.signin.SignInPages.SignIn page
@template.frame.document(shell = shell, title = "Sign in", body = @`
<main class="alone panel">
  <h1 class="d-flex align-items-center gap-2 mb-4"><img src="${shell.asset("icon.svg")}" alt="" width="28" height="28">Sign in to jobverdict</h1>
  @if(shell.demo())
    <p class="alert alert-warning">This is a demo with invented data. The names and passwords are in the terminal that started it.</p>
  @endif
  @if(page.signedOut())
    <p class="alert alert-success" role="status">You are signed out.</p>
  @endif
  @template.frame.error(page.error())
  @if(page.provider() != null)
    <a class="btn btn-primary w-100" href="${shell.href(page.toProvider())}">Continue with ${page.provider()}</a>
    <p class="hint text-center my-3">or with a password</p>
  @endif
  <form method="post" action="${shell.href(page.action())}">
    @template.frame.csrf(shell)
    <label class="form-label" for="username">Name</label>
    <input class="form-control mb-3" id="username" name="username" value="${page.name()}" autocomplete="username" autocapitalize="none" spellcheck="false" required autofocus="${page.provider() == null && page.name().isEmpty()}">
    <label class="form-label" for="password">Password</label>
    <input class="form-control mb-4" id="password" name="password" type="password" autocomplete="current-password" required autofocus="${!page.name().isEmpty()}">
    <button class="btn ${page.provider() == null ? "btn-primary" : "btn-outline-primary"} w-100">Sign in</button>
  </form>
</main>
`)
