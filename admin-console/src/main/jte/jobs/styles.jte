@import org.jobverdict.console.frame.*
@import org.jobverdict.console.jobs.*
@param Visit visit
<link rel="stylesheet" href="${visit.shell().asset("jobs/jobs.css")}">
