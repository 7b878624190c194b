@import org.jobverdict.console.frame.*
@import org.jobverdict.console.availability.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param Link route
@param String name
<a class="btn btn-sm btn-outline-primary" href="${visit.data(route.with("format", "csv"))}" download="${name}.csv" aria-label="CSV of ${name.replace('-', ' ')}">@template.frame.icon("download") CSV</a>
