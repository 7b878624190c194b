@import org.jobverdict.facts.job.JobState
@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@param Visit visit
@param JobList page
@template.frame.layout(visit = visit, title = "Jobs", section = "Jobs", head = @`@template.jobs.styles(visit)`, actions = @`
<form class="d-flex gap-2" role="search" action="${visit.href(visit.under("/jobs"))}">
  <input class="form-control form-control-sm" type="search" name="id" value="${page.value("id")}" aria-label="Job id" placeholder="Job id" required>
  <button class="btn btn-outline-primary btn-sm">Find</button>
</form>
`, content = @`
@template.frame.tabs(visit, Places.tabs(visit), "Jobs")
<form class="panel" action="${visit.href(visit.under("/jobs"))}">
  <div class="filters job-filters">
    @if(visit.staff() || !page.value("user").isEmpty())
      <label>User<input class="form-control form-control-sm" name="user" value="${page.value("user")}"></label>
    @endif
    <label>Account<input class="form-control form-control-sm" name="account" value="${page.value("account")}"></label>
    <label>Partition<input class="form-control form-control-sm" name="partition" value="${page.value("partition")}"></label>
    <label>Outcome
      <select class="form-select form-select-sm" name="outcome">
        <option value="">any</option>
        @for(String outcome : java.util.List.of("inefficient", "efficient", "excused", "unknown"))
          <option selected="${outcome.equalsIgnoreCase(page.value("outcome"))}">${outcome}</option>
        @endfor
      </select>
    </label>
    <label>Problem<input class="form-control form-control-sm" name="conclusion" value="${page.value("conclusion")}" list="conclusions"></label>
    <label>Tag<input class="form-control form-control-sm" name="tag" value="${page.value("tag")}" list="tags"></label>
    <label>From<input class="form-control form-control-sm" name="from" value="${page.value("from")}" placeholder="yyyy-mm-dd"></label>
    <label>${page.value("to").length() == "yyyy-mm".length() ? "Through" : "Before"}<input class="form-control form-control-sm" name="to" value="${page.value("to")}" placeholder="yyyy-mm-dd"></label>
    <label>Order
      <select class="form-select form-select-sm" name="sort">
        <option value="">newest</option>
        <option value="waste" selected="${page.value("sort").equals("waste")}">core waste</option>
        <option value="gpu-waste" selected="${page.value("sort").equals("gpu-waste")}">GPU waste</option>
      </select>
    </label>
    <button class="btn btn-primary btn-sm">Filter</button>
  </div>
  @if(!page.filters().isEmpty())
    <div class="d-flex flex-wrap gap-2 align-items-center mt-2">
      @for(JobList.Filter filter : page.unseen())
        <input type="hidden" name="${filter.name()}" value="${filter.value()}">
        <a class="pill main chip" href="${visit.href(page.without(visit, filter))}" aria-label="Remove ${filter.name()}: ${filter.value()}">${filter.name()}: ${filter.value()}@template.frame.icon("x-lg")</a>
      @endfor
      <a class="small" href="${visit.href(visit.under("/jobs"))}">Clear the filters</a>
    </div>
  @endif
  <datalist id="conclusions">@for(JobList.Titled each : page.conclusionsSeen())<option value="${each.id()}">${each.title()}</option>@endfor</datalist>
  <datalist id="tags">@for(String tag : page.tagsSeen())<option value="${tag}"></option>@endfor</datalist>
</form>
@if(page.error() != null)
  @template.frame.error(page.error())
@elseif(page.jobs().items().isEmpty())
  <p class="panel empty">${page.filters().isEmpty() ? (visit.staff() ? "This cluster has no jobs yet." : "You have no jobs on this cluster yet.") : "No job matches."}</p>
@else
  <section class="panel">
    <div class="d-flex flex-wrap justify-content-between gap-2 hint">
      <span>${page.count(visit)}</span>
      <a href="${visit.data(page.csv(visit))}" download="jobs.csv">@template.frame.icon("download") Download all as CSV</a>
    </div>
    <div class="table-responsive" tabindex="0" role="region" aria-label="Jobs">
      <table class="table job-list">
        <thead>
          <tr><th>Job</th><th>Outcome</th><th>User</th><th>Ended</th><th>Ran for</th><th class="num">CPU</th><th class="num">Memory</th><th class="num">GPU</th><th class="num">Wasted</th></tr>
        </thead>
        <tbody>
          @for(JobList.Row job : page.jobs().items())
            <tr>
              <th scope="row"><a href="${visit.href(Places.job(visit, job.id(), job.submit()))}">${job.id()}</a><div class="hint clipped" title="${job.name()}">${job.name()}</div></th>
              <td>
                @template.frame.outcome(job.outcome())
                @if(job.had("cancellation"))
                  <span class="pill warn">@template.frame.icon("x-octagon")cancelled by policy</span>
                @elseif(job.had("warning"))
                  <span class="pill warn">@template.frame.icon("bell")warned</span>
                @endif
                <div class="hint">${job.problem()}</div>
              </td>
              <td>@if(job.user() == null)${Words.UNKNOWN}@else<a class="clipped" href="${visit.href(Places.user(visit, job.user()))}">${job.user()}</a>@endif</td>
              <td class="text-nowrap">${job.when(visit)}<div class="hint">${Words.state(job.state())}</div></td>
              <td class="text-nowrap">${Words.duration(job.state() == JobState.PENDING ? null : job.elapsedSeconds())}<div class="hint">${job.size()}</div></td>
              <td class="num">${job.use("cpu", job.usage().cpuPercent())}</td>
              <td class="num">${job.use("memory-share", job.usage().memoryPercent())}</td>
              <td class="num">@if(job.hasGpus() || job.usage().gpuPercent() != null)${job.use("gpu", job.usage().gpuPercent())}@endif</td>
              <td class="num">
                @if(job.outcome().equals("inefficient"))
                  ${Words.number(job.waste().coreHours())} <span class="hint">core-h</span>
                  @if(job.hasGpus())<div>${Words.number(job.waste().gpuHours())} <span class="hint">GPU-h</span></div>@endif
                @endif
              </td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    @template.frame.pager(visit, page.jobs().next())
  </section>
@endif
`)
