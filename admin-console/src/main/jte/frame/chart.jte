@import org.jobverdict.console.frame.*
@param Chart chart
<figure class="chart">
  <figcaption>${chart.title()}</figcaption>
  <div class="chart-area"><canvas role="img" aria-label="Chart: ${chart.title()}" data-chart="${chart.json()}"></canvas></div>
  @if(!chart.labels().isEmpty())
    <details>
      <summary>As a table<span class="visually-hidden">: ${chart.title()}</span></summary>
      <div class="table-responsive" tabindex="0">
        <table class="table table-sm">
          <thead><tr><td></td>@for(Chart.Line line : chart.lines())<th scope="col" class="num">${line.name()}</th>@endfor</tr></thead>
          <tbody>
            @for(int i = 0; i < chart.labels().size(); i++)
              <tr><th scope="row">${chart.labels().get(i)}</th>@for(Chart.Line line : chart.lines())<td class="num">${Words.number(line.y().get(i))}</td>@endfor</tr>
            @endfor
          </tbody>
        </table>
      </div>
    </details>
  @endif
</figure>
