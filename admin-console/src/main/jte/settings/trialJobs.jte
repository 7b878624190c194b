@import org.jobverdict.console.frame.*
@import org.jobverdict.console.settings.*
@param Visit visit
@param String title
@param java.util.List<PolicyPage.Job> jobs
@param boolean open
@if(!jobs.isEmpty())
  <details class="mb-2" open="${open}">
    <summary>${title}</summary>
    <div class="table-responsive" tabindex="0">
      <table class="table table-sm">
        <thead><tr><th scope="col">Job</th><th scope="col">User</th><th scope="col" class="num">Cancelled after</th><th scope="col" class="num">Core-hours after that</th><th scope="col" class="num">GPU-hours after that</th></tr></thead>
        <tbody>
          @for(PolicyPage.Job job : jobs)
            <tr>
              <th scope="row"><a href="${visit.href(Link.to("/clusters/{}/jobs/{}", job.cluster(), job.id()).with("submit", job.submit()))}">${job.id()}</a> <span class="hint">${job.cluster()}</span></th>
              <td>${job.user()}</td>
              <td class="num">${Words.duration(job.cancelledAfterSeconds())}</td>
              <td class="num">${Words.number(job.coreHours())}</td>
              <td class="num">${Words.number(job.gpuHours())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  </details>
@endif
