@import org.jobverdict.console.frame.*
@import org.jobverdict.console.settings.*
@param Visit visit
@param PolicyPage.Trial trial
<section class="panel">
  <h2>What the terms below would have done</h2>
  @if(trial.jobs() == 0)
    <p class="empty">No job ended in this period.</p>
  @else
    <p>They cover ${Words.number(trial.total().covered())} of ${Words.count(trial.jobs(), "job")}: ${Words.number(trial.replayed().covered())} replayed from series, and ${Words.number(trial.total().covered() - trial.replayed().covered())} estimated.
      Exemptions spared ${Words.count(trial.exempt(), "job")}. A trial changes nothing; to keep edited terms, save them.</p>
    <div class="stats">
      @template.frame.figure("Jobs warned", Words.number(trial.total().warned()), "of " + Words.count(trial.warnedUsers(), "user"))
      @template.frame.figure("Jobs cancelled", Words.number(trial.total().cancelled()))
      @template.frame.figure(label = "Went back to work", value = trial.replayed().covered() == 0 ? Words.UNKNOWN : Words.number(trial.total().resumed()), hint = "known only from series")
      @template.frame.figure("Core-hours saved", Words.number(trial.total().savedCoreHours()))
      @template.frame.figure("GPU-hours saved", Words.number(trial.total().savedGpuHours()))
    </div>
    @template.settings.trialJobs(visit, "Read before arming: jobs whose later work would have been lost", trial.resumed(), true)
    @template.settings.trialJobs(visit, "The cancellations that save most", trial.largest(), false)
    <details><summary>How this was worked out</summary><ul class="mb-0">@for(String sentence : trial.method())<li>${sentence}</li>@endfor</ul></details>
  @endif
</section>
