@import org.jobverdict.console.frame.*
@param Shell shell
@param ErrorPages.Failure page
@template.frame.document(shell = shell, title = page.title(), body = @`
<main class="alone panel">
  <h1>${page.title()}</h1>
  <p>${page.detail()}</p>
  <a href="${shell.href(Link.to("/"))}">To the first page</a>
</main>
`)
