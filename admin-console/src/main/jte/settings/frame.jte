@import org.jobverdict.console.frame.*
@param Visit visit
@param String title
@param String tab
@param gg.jte.Content actions = null
@param gg.jte.Content content
@template.frame.layout(visit = visit, title = title, section = "Settings", actions = actions, head = @`
<link rel="stylesheet" href="${visit.shell().asset("settings/settings.css")}">
`, content = @`
@template.frame.tabs(visit, Navigation.settings(), tab)
${content}
`)
