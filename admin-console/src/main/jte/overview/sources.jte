@import org.jobverdict.console.frame.*
@import org.jobverdict.console.overview.OverviewPages
@param Visit visit
@param java.util.List<OverviewPages.Source> sources
<section class="panel" id="sources">
  <h2>Sources</h2>
  @if(sources.isEmpty())
    <p class="empty">No source is connected, so jobs come only by upload or through the API.</p>
  @else
    <div class="table-responsive" tabindex="0">
      <table class="table table-sm">
        <thead><tr><th scope="col">Source</th><th scope="col">State</th><th scope="col">Last success</th><th scope="col">Data is behind by</th></tr></thead>
        <tbody>
          @for(OverviewPages.Source source : sources)
            <tr>
              <th scope="row">${source.source()}</th>
              <td><span class="pill ${source.tone()}">@template.frame.icon(source.icon())${source.state()}</span> @if(source.error() != null)<div class="fault user-text">${source.error()}</div>@endif</td>
              <td class="text-nowrap">${visit.time(source.lastSuccess())}</td>
              <td>${Words.duration(source.lagSeconds())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
</section>
