@import org.jobverdict.console.frame.*
@import org.jobverdict.console.availability.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param AvailabilityPages.Snapshots page
@template.availability.tab(visit = visit, tab = "Snapshots", partitions = java.util.List.of(), content = @`
<section class="panel" aria-label="Snapshots">
  @if(page.found().items().isEmpty())
    <p class="empty">No snapshot is kept for this period.</p>
  @else
    <div class="table-responsive" tabindex="0">
      <table class="table">
        <thead><tr><th scope="col">Time</th><th scope="col">Source</th><th scope="col" class="num">Nodes</th><th scope="col" class="num">Allocated</th><th scope="col" class="num">Idle</th><th scope="col" class="num">Down</th><th scope="col" class="num">Other</th><th scope="col" class="num">As it was sent</th></tr></thead>
        <tbody>
          @for(Snapshot each : page.found().items())
            <tr>
              <th scope="row" class="text-nowrap"><a href="${visit.href(visit.under("/availability").with("at", each.at()))}">${visit.time(each.at())}</a></th>
              <td>${each.source()} @if(each.partial())<span class="pill">partial</span>@endif</td>
              @if(each.events() > 0)
                <td class="num" colspan="5">${Words.count(each.events(), "past event")}</td>
              @else
                @for(int count : new int[] {each.nodes(), each.allocated(), each.idle(), each.down(), each.other()})<td class="num">${Words.number(count)}</td>@endfor
              @endif
              <td class="num"><a href="${visit.data(visit.under("/snapshots/{}", each.id()))}">Text, ${Words.bytes(each.bytes())}</a></td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
  @template.frame.pager(visit = visit, next = page.found().next())
</section>
<p class="hint">A snapshot leaves this list when its text expires. What it said about the nodes stays.</p>
`)
