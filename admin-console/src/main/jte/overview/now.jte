@import org.jobverdict.console.frame.*
@import org.jobverdict.console.overview.*
@param Visit visit
@param OverviewPages.Now now
<div class="columns trends">
  <section class="panel" id="running">
    <h2>Running jobs in trouble</h2>
    @if(now.troubled().entries().isEmpty())
      <p class="empty">No running job is known to be in trouble.</p>
    @else
      <ul class="entries">
        @for(Troubled.Entry entry : now.troubled().entries())
          <li>
            <a href="${visit.href(visit.under("/jobs/{}", entry.job().id()).with("submit", entry.job().submit()))}">${entry.problem().isEmpty() ? "Job " + entry.job().id() : entry.problem()}</a>
            @if(!entry.step().isEmpty())<span class="pill warn">${entry.step()}</span>@endif
            <div class="hint text-truncate">${entry.job().id()} · ${Words.text(entry.job().user())} · ${Words.duration(entry.job().elapsedSeconds())} · ${Words.text(entry.job().name())}</div>
          </li>
        @endfor
      </ul>
      @if(now.troubled().more())
        <a href="${visit.href(visit.under("/jobs").with("state", "RUNNING").with("outcome", "inefficient"))}">More running jobs</a>
      @endif
    @endif
  </section>
  <section class="panel" id="suggestions">
    <h2>Suggested incidents</h2>
    @if(now.suggestions().items().isEmpty())
      <p class="empty">No suggestion awaits a decision.</p>
    @else
      <ul class="entries">
        @for(OverviewPages.Suggestion suggestion : now.suggestions().items())
          <li>
            <a href="${visit.href(visit.under("/incidents/{}", suggestion.id()))}">${suggestion.title()}</a>
            <div class="hint">${visit.time(suggestion.from())} · ${suggestion.nodes().isEmpty() ? "the whole cluster" : suggestion.nodes().size() == 1 ? suggestion.nodes().get(0) : Words.count(suggestion.nodes().size(), "node")}</div>
          </li>
        @endfor
      </ul>
      <a href="${visit.href(visit.under("/incidents"))}">${now.suggestions().next() == null ? "All incidents" : "More suggestions"}</a>
    @endif
  </section>
  <section class="panel" id="disputes">
    <h2>Open disputes</h2>
    @if(now.disputes().items().isEmpty())
      <p class="empty">No dispute awaits an answer.</p>
    @else
      <ul class="entries">
        @for(OverviewPages.Dispute dispute : now.disputes().items())
          <li>
            <a href="${visit.href(visit.under("/jobs/{}", dispute.job()).with("submit", dispute.submit()))}">${dispute.author()} about job ${dispute.job()}</a>
            <div class="hint excerpt">${dispute.comment()}</div>
          </li>
        @endfor
      </ul>
    @endif
    <a href="${visit.href(visit.under("/disputes"))}">${now.disputes().next() == null ? "All disputes" : "More disputes"}</a>
  </section>
</div>
