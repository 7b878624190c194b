@import org.jobverdict.console.frame.*
@import org.jobverdict.console.availability.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param NodesView page
!{Counts total = page.total();}
@template.availability.tab(visit = visit, tab = "Nodes", partitions = page.partitions(), content = @`
@if(total.nodes() == 0 && page.partitions().isEmpty())
  <section class="panel">
    <h2>No nodes are known${visit.query("at").isEmpty() ? " yet" : " for that time"}</h2>
    <p>Set up Slurm as a source, or send what it says about its nodes every few minutes, with a token of the role <code>ingest</code>:</p>
    <pre>scontrol -a show node | curl --data-binary ${"@-"} -H "Authorization: Bearer ${"$"}TOKEN" ${"$"}SERVICE/api/v1${visit.under("/snapshots").path()}</pre>
  </section>
@else
  @if(!total.observed() && total.nodes() > 0)
    <p class="alert alert-warning">
      No snapshot covers ${visit.time(total.at())}, so the state of these nodes is not known.
      @if(page.latest() != null)<a class="alert-link" href="${visit.href(visit.here().with("at", page.latest().at()))}">Show the latest, of ${visit.time(page.latest().at())}</a>@endif
    </p>
  @endif
  <div class="stats">
    @template.frame.figure(label = "Total", value = Words.number(total.nodes()), hint = total.unobserved() > 0 ? Words.number(total.unobserved()) + " not observed" : "at " + visit.time(total.at()))
    @template.frame.figure(label = "Allocated", value = total.shown(total.allocated()), hint = total.share(total.allocated()))
    @template.frame.figure(label = "Idle", value = total.shown(total.idle()), hint = total.share(total.idle()))
    @template.frame.figure(label = "Down", value = total.shown(total.down()), hint = total.share(total.down()))
    @template.frame.figure(label = "Other", value = total.shown(total.other()), hint = "reserved or in maintenance")
  </div>
  @if(!page.partitions().isEmpty() && visit.query("partition").isEmpty() && visit.query("node").isEmpty())
    <section class="panel" id="partitions">
      <h2>Partitions</h2>
      <div class="table-responsive" tabindex="0">
        <table class="table">
          <thead><tr><th scope="col">Partition</th><th scope="col" class="w-25">Share allocated</th><th scope="col" class="num">Total</th><th scope="col" class="num">Allocated</th><th scope="col" class="num">Idle</th><th scope="col" class="num">Down</th><th scope="col" class="num">Other</th><th scope="col" class="num">Not observed</th></tr></thead>
          <tbody>
            @for(Counts each : page.partitions())
              <tr>
                <th scope="row"><a href="${visit.href(visit.here().with("partition", each.partition()))}">${each.partition()}</a></th>
                <td>@if(each.observed())<progress class="bar" max="${each.nodes()}" value="${each.allocated()}" aria-label="Allocated in ${each.partition()}"></progress>@else${Words.UNKNOWN}@endif</td>
                <td class="num">${Words.number(each.nodes())}</td>
                <td class="num">${each.shown(each.allocated())}</td>
                <td class="num">${each.shown(each.idle())}</td>
                <td class="num">@if(each.down() > 0)<span class="pill bad">${each.shown(each.down())}</span>@else${each.shown(0)}@endif</td>
                <td class="num">${each.shown(each.other())}</td>
                <td class="num">${Words.number(each.unobserved())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    </section>
  @endif
  <section class="panel">
    <div class="title-row mb-2"><h2 class="mb-0">Nodes</h2>@template.availability.csv(visit = visit, route = NodesView.nodes(visit), name = "nodes")</div>
    @template.availability.grid(visit = visit, nodes = NodesView.nodes(visit), help = "Point at a node, or use the arrow keys, for its state and reason. A click or Enter opens its history.")
  </section>
  @if(total.observed())
    <section class="panel" id="unavailable">
      <h2>Unavailable nodes</h2>
      @if(page.troubles().isEmpty())
        <p class="empty">No observed node is down or in maintenance.</p>
      @else
        <div class="table-responsive" tabindex="0">
          <table class="table">
            <thead><tr><th scope="col">Nodes</th><th scope="col" class="num">Count</th><th scope="col">State</th><th scope="col">Slurm's reason</th><th scope="col">Since</th>@if(visit.support())<td></td>@endif</tr></thead>
            <tbody>
              @for(NodesView.Trouble trouble : page.troubles().stream().limit(NodesView.MOST_TROUBLES).toList())
                !{Link form = trouble.form(visit);}
                <tr>
                  <th scope="row" class="wrapping">${NodeRanges.brief(trouble.nodes())}</th>
                  <td class="num">${Words.number(trouble.nodes().size())}</td>
                  <td>${trouble.state()}</td>
                  <td class="wrapping">${Words.text(trouble.reason())}</td>
                  <td class="text-nowrap">${visit.time(trouble.since())}</td>
                  @if(visit.support())<td class="num">@if(form != null)<a href="${visit.href(form)}">Record an incident</a>@endif</td>@endif
                </tr>
              @endfor
            </tbody>
          </table>
        </div>
        @if(page.troubles().size() > NodesView.MOST_TROUBLES)<p class="hint mt-2">The largest ${NodesView.MOST_TROUBLES} of ${Words.count(page.troubles().size(), "group")}. The CSV has every node.</p>@endif
      @endif
    </section>
  @endif
@endif
`)
