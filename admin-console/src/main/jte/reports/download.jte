@import org.jobverdict.console.frame.*
@param Visit visit
@param Link route
@param String name
@if(route != null)
  <a class="btn btn-outline-primary btn-sm" href="${visit.data(route.with("format", "csv"))}" download="${visit.cluster().name()}-${name}.csv">@template.frame.icon("download") Download CSV</a>
@endif
