@import org.jobverdict.console.frame.*
@import org.jobverdict.console.reports.Ranking
@param Visit visit
@param Ranking ranking
@param boolean hasGpus
<section class="panel" id="waste-by-${ranking.by()}">
  <h2>Largest waste by ${ranking.noun()}</h2>
  @if(ranking.wasteful().isEmpty())
    <p class="empty">No waste was found from ${ranking.days().words()}.</p>
  @else
    !{String anchor = "#waste-by-" + ranking.by();}
    <table class="table table-sm mb-2">
      <thead>
        <tr>
          <th scope="col"><span class="visually-hidden">Name</span></th>
          <th scope="col" class="num" aria-sort="${ranking.gpus() ? null : "descending"}">
            @if(ranking.gpus())<a href="${visit.href(visit.under("")) + anchor}">Core-hours</a>@else Core-hours @template.frame.icon("arrow-down-short")@endif
          </th>
          <td class="d-none d-sm-table-cell"></td>
          @if(hasGpus)
            <th scope="col" class="num" aria-sort="${ranking.gpus() ? "descending" : null}">
              @if(ranking.gpus())GPU-hours @template.frame.icon("arrow-down-short")@else<a href="${visit.href(visit.under("").with("sort", "gpu-waste")) + anchor}">GPU-hours</a>@endif
            </th>
            <td class="d-none d-sm-table-cell"></td>
          @endif
        </tr>
      </thead>
      <tbody>
        @for(Ranking.Row row : ranking.wasteful())
          <tr>
            <th scope="row">@template.reports.name(visit, ranking, row)</th>
            @template.reports.hours(row.judged(), row.wasteCoreHours(), ranking.most(false))
            @if(hasGpus)@template.reports.hours(row.judged(), row.wasteGpuHours(), ranking.most(true))@endif
          </tr>
        @endfor
      </tbody>
    </table>
    <a href="${visit.href(ranking.days().report(visit.under("/reports/rankings")).with("by", ranking.by()).with("sort", ranking.gpus() ? "gpu-waste" : null))}">Every ${ranking.noun()}</a>
    <span class="hint text-nowrap">from ${ranking.days().words()}</span>
  @endif
</section>
