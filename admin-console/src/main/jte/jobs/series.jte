@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@import org.jobverdict.facts.job.Incident
@param Visit visit
@param JobPage page
!{java.util.List<Measured.Plot> plots = page.measured().plots(visit.query("series"));}
!{java.util.List<Measured.Plot> tentative = page.measured().tentative(page.job().gpus() == null || page.job().gpus() > 0);}
@if(!page.job().neverStarted())
  <section class="panel" aria-labelledby="series">
    <div class="d-flex flex-wrap justify-content-between align-items-center gap-2 mb-2">
      <h2 id="series" class="mb-0">Over time</h2>
      @if(!page.measured().otherSeries().isEmpty())
        <form class="d-flex gap-2 align-items-start" action="${visit.href(Places.job(visit, page.job().id(), null))}#series">
          @if(page.job().submit() != null)<input type="hidden" name="submit" value="${page.job().submit().toString()}">@endif
          <label class="hint text-nowrap pt-1" for="another">Another series</label>
          <select class="form-select form-select-sm" id="another" name="series">
            @for(String name : page.measured().otherSeries())<option selected="${name.equals(visit.query("series"))}">${name}</option>@endfor
          </select>
          <button class="btn btn-outline-primary btn-sm">Show</button>
        </form>
      @endif
    </div>
    @for(Incident incident : page.verdict().incidents())
      <p class="incident">
        <span class="pill bad">@template.frame.icon("exclamation-triangle-fill")incident</span>
        @if(visit.staff())<a href="${visit.href(visit.under("/incidents/{}", incident.id()))}">${incident.title()}</a>@else<strong>${incident.title()}</strong>@endif
        <span class="hint">from ${visit.time(incident.from())}${incident.to() == null ? " on" : " to " + visit.time(incident.to())}, for ${Words.percent(100 * incident.runShare())} of the run</span>
      </p>
    @endfor
    @if(plots.isEmpty() && page.measured().otherSeries().isEmpty())
      <p class="hint mb-0" id="no-series">${page.measured().due() ? "The job's series have not been read yet. Load the page again shortly." : "No series were found for this job, so there are no charts."}</p>
    @endif
    <div class="columns plots">
      @for(Measured.Plot plot : plots.isEmpty() ? tentative : plots)
        <figure class="chart" hidden="${plots.isEmpty()}" data-loading data-series="${visit.data(page.series(visit, plot))}" data-spec="${page.chart(visit, plot).json()}">
          <figcaption>${plot.title()}</figcaption>
          <div class="chart-area"><canvas role="img" aria-label="Chart: ${plot.title()}. Its figures are under All measurements."></canvas></div>
          <p class="hint mb-0"><span role="status">Loading…</span> <button class="btn btn-outline-primary btn-sm" type="button" hidden></button></p>
        </figure>
      @endfor
    </div>
  </section>
@endif
