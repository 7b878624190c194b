@import org.jobverdict.console.frame.*
@import org.jobverdict.console.availability.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param AvailabilityPages.Refused page
@template.availability.tab(visit = visit, tab = page.tab(), partitions = page.partitions(), content = @`
@template.frame.error(page.error())
`)
