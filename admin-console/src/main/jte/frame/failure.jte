@import org.jobverdict.console.frame.*
@param Visit visit
@param ErrorPages.Failure page
@template.frame.layout(visit = visit, title = page.title(), content = @`
<p class="panel">${page.detail()}</p>
`)
