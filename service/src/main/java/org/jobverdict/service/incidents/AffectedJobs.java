package org.jobverdict.service.incidents;

import static org.jobverdict.facts.incident.Correlation.OUTAGE_MARGIN;

import java.time.Instant;
import java.util.Set;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.jobs.StaleJobs;
import org.jobverdict.service.nodes.NodeListener;
import org.jobverdict.service.web.Period;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Queues the jobs whose circumstances an incident or an outage has changed. */
@Component
class AffectedJobs implements IncidentListener, NodeListener {
  private final StaleJobs stale;

  AffectedJobs(StaleJobs stale) {
    this.stale = stale;
  }

  @Override
  public Mono<Void> changed(String cluster, Particulars incident) {
    Period period = new Period(incident.from(), incident.to());
    return stale.markRunBetween(cluster, incident.nodes(), period.start(), period.end());
  }

  @Override
  public Mono<Void> changed(Cluster cluster, Set<String> nodes, Instant from, Instant to) {
    // No nodes means a service, which only cluster rules see.
    return nodes.isEmpty()
        ? Mono.empty()
        : stale.markEndedBetween(
            cluster.name(), nodes, from.minus(OUTAGE_MARGIN), to.plus(OUTAGE_MARGIN));
  }
}
