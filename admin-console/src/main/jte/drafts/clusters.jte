@import org.jobverdict.console.frame.*
@param Visit visit
@param String chosen
@for(Visit.Cluster each : visit.clusters())
  <option selected="${each.name().equals(chosen)}">${each.name()}</option>
@endfor
