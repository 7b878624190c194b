@import org.jobverdict.console.frame.*
@import org.jobverdict.console.reports.*
@param Visit visit
@param ReportPages.RankingPage page
!{Ranking ranking = page.ranking();}
@template.frame.layout(visit = visit, title = "Reports", section = "Reports", actions = @`@template.reports.download(visit, page.route(), "waste")`, content = @`
@template.frame.tabs(visit, ReportPages.tabs(visit), "Rankings")
<form class="panel filters">
  @template.reports.days(visit, page.days())
  <label>Group by
    <select class="form-select form-select-sm" name="by">
      @for(String by : page.groupings())<option selected="${by.equals(visit.query("by"))}">${by}</option>@endfor
    </select>
  </label>
  <label>Rank by
    <select class="form-select form-select-sm" name="sort">
      <option value="waste">wasted core-hours</option>
      <option value="gpu-waste" selected="${visit.query("sort").equals("gpu-waste")}">wasted GPU-hours</option>
    </select>
  </label>
  <button class="btn btn-primary btn-sm">Show</button>
</form>
@template.frame.error(page.error())
@if(ranking != null)
  !{boolean users = ranking.by().equals("user");}
  <section class="panel">
    <h2 class="user-text">Waste by ${ranking.noun()}</h2>
    @if(ranking.page().items().isEmpty())
      <p class="empty">No job ended from ${page.days().words()}.</p>
    @else
      <div class="table-responsive" tabindex="0">
        <table class="table table-hover">
          <thead>
            <tr>
              <th scope="col">Name</th>
              <th scope="col" class="num" aria-sort="${ranking.gpus() ? null : "descending"}">Wasted core-hours</th><td class="d-none d-sm-table-cell"></td>
              <th scope="col" class="num">Allocated</th>
              <th scope="col" class="num" aria-sort="${ranking.gpus() ? "descending" : null}">Wasted GPU-hours</th><td class="d-none d-sm-table-cell"></td>
              <th scope="col" class="num">Allocated</th>
              <th scope="col" class="num">Inefficient jobs</th>
              @if(users)<th scope="col" class="num">Mails</th><th scope="col" class="num">Last contact</th>@endif
            </tr>
          </thead>
          <tbody>
            @for(Ranking.Row row : ranking.page().items())
              <tr>
                <th scope="row">@template.reports.name(visit, ranking, row)</th>
                @template.reports.hours(row.judged(), row.wasteCoreHours(), ranking.most(false))
                <td class="num text-body-secondary">${Words.number(row.coreHours())}</td>
                @template.reports.hours(row.judged(), row.wasteGpuHours(), ranking.most(true))
                <td class="num text-body-secondary">${Words.number(row.gpuHours())}</td>
                <td class="num">${Words.number(row.inefficientJobs())} <span class="text-body-secondary">of ${Words.number(row.jobs())}</span></td>
                @if(users)<td class="num">${Words.number(row.mailsSent())}</td><td class="num">${visit.time(row.lastContact())}</td>@endif
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
      @template.frame.pager(visit, ranking.page().next())
      <p class="hint mt-3">Waste is the idle part of what inefficient jobs were given. A job counts whole on the day on which it ended.</p>
    @endif
  </section>
@endif
`)
