@import org.jobverdict.console.frame.*
@import org.jobverdict.console.availability.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param String tab
@param java.util.List<Counts> partitions
@param gg.jte.Content content
@template.frame.layout(visit = visit, title = "Availability", section = "Availability", head = @`
<link rel="stylesheet" href="${visit.shell().asset("availability/nodes.css")}">
<script type="module" src="${visit.shell().asset("availability/nodes.js")}"></script>
`, content = @`
@template.frame.tabs(visit = visit, entries = AvailabilityPages.tabs(visit), current = tab)
<form class="filters mb-3" method="get" aria-label="Filters">
  @if(tab.equals("Over time"))
    <div class="btn-group btn-group-sm" role="group" aria-label="Period up to now">
      @for(HistoryView.Preset preset : HistoryView.PRESETS)
        !{boolean current = preset.days().equals(HistoryView.days(visit));}
        <a class="btn ${current ? "btn-primary" : "btn-outline-primary"}" aria-current="${current ? "true" : null}" href="${visit.href(visit.here().with("from", null).with("to", null).with("days", preset.days()))}">${preset.label()}</a>
      @endfor
    </div>
    <input type="hidden" name="days" value="${visit.query("days")}">
  @endif
  @if(tab.equals("Nodes"))
    @template.incidents.filter(visit = visit, name = "at", label = "Time", example = "now")
  @else
    @template.incidents.filter(visit = visit, name = "from", label = "From", example = "YYYY-MM-DD hh:mm")
    @template.incidents.filter(visit = visit, name = "to", label = "To", example = "YYYY-MM-DD hh:mm")
  @endif
  @if(!tab.equals("Snapshots"))
    !{String picked = visit.query("partition");}
    <label>Partition
      <select class="form-select form-select-sm" name="partition">
        <option value="">All</option>
        @for(Counts each : partitions)<option selected="${picked.equals(each.partition())}">${each.partition()}</option>@endfor
        @if(!picked.isEmpty() && partitions.stream().noneMatch(each -> picked.equals(each.partition())))<option selected>${picked}</option>@endif
      </select>
    </label>
    @template.incidents.filter(visit = visit, name = "node", label = "Nodes", example = "all, or cn[01-04]")
  @endif
  <button class="btn btn-sm btn-outline-primary">Show</button>
  @if(!visit.here().toString().equals(visit.here().path()))
    <a class="btn btn-sm btn-link" href="${visit.shell().prefix()}${visit.here().path()}">Clear</a>
  @endif
</form>
${content}
`)
