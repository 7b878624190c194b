@import org.jobverdict.console.frame.*
@param Shell shell
@param org.jobverdict.console.signin.SignInPages.SignIn page
@template.frame.document(shell = shell, title = "Sign in", body = @`
<main class="alone panel">
  <h1>Sign in to jobverdict</h1>
  @template.frame.error(page.error())
  <form method="post" action="${shell.href(Link.to("/sign-in"))}">
    @template.frame.csrf(shell)
    <label class="form-label" for="username">Name</label>
    <input class="form-control mb-3" id="username" name="username" autocomplete="username" required autofocus>
    <label class="form-label" for="password">Password</label>
    <input class="form-control mb-3" id="password" name="password" type="password" autocomplete="current-password" required>
    <button class="btn btn-primary w-100">Sign in</button>
  </form>
</main>
`)
