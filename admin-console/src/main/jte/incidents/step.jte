@import org.jobverdict.console.frame.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param Incident incident
@param String step
@param String label
@param String look = "btn-outline-primary"
@param String question = null
<form method="post" action="${visit.href(visit.under("/incidents/{}/{}", incident.id(), step))}">
  @template.frame.csrf(visit.shell())
  <button class="btn ${look}" data-confirm="${question}" aria-describedby="title-${incident.id()}">${label}</button>
</form>
