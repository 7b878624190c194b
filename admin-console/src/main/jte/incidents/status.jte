@import org.jobverdict.console.frame.*
@import org.jobverdict.console.incidents.*
@param Visit visit
@param Incident incident
@if(!incident.confirmed())<span class="pill">${incident.status()}</span>
@elseif(incident.lastsAt(visit.now()))<span class="pill main">going on</span>
@elseif(incident.from().isAfter(visit.now()))<span class="pill">planned</span>
@endif
