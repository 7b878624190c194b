@import org.jobverdict.console.frame.*
@import org.jobverdict.console.overview.Months
@param Months months
!{double unjudged = months.sum(Months.Month::jobs) - months.sum(Months.Month::judgedJobs);}
<div class="stats">
  @template.frame.figure("Finished jobs", Words.number(months.sum(Months.Month::jobs)), months.recent().words())
  @template.frame.figure(label = "Efficient jobs", value = Words.percent(months.efficientPercent()), hint = unjudged == 0 ? "All could be judged" : Words.number(unjudged) + " could not be judged")
  @template.frame.figure("Wasted core-hours", Words.number(months.waste(Months.Month::wasteCoreHours)), "Of " + Words.number(months.sum(Months.Month::cpuSeconds) / 3600) + " allocated")
  @if(months.hasGpus())
    @template.frame.figure("Wasted GPU-hours", Words.number(months.waste(Months.Month::wasteGpuHours)), "Of " + Words.number(months.sum(Months.Month::gpuSeconds) / 3600) + " allocated")
  @endif
</div>
<div class="columns trends">
  <section class="panel">@template.frame.chart(months.efficiency())</section>
  <section class="panel">@template.frame.chart(months.coreWaste())</section>
  @if(months.hasGpus())
    <section class="panel">@template.frame.chart(months.gpuWaste())</section>
  @endif
</div>
