@import org.jobverdict.console.frame.*
@param Visit visit
@param org.jobverdict.console.overview.OverviewPages.Overview page
@template.frame.layout(visit = visit, title = "Overview", section = "Overview", content = @`
<section class="panel">@template.frame.chart(page.efficiency())</section>
`)
