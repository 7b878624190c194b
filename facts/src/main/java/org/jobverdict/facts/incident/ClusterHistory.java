package org.jobverdict.facts.incident;

import java.util.List;
import java.util.Map;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.facts.node.ServiceState;

/**
 * What happened on a cluster in some period, in any order.
 *
 * @param partitions the nodes of each
 * @param outages whole, even where they reach beyond the period
 * @param endings of all jobs, since the share of failures matters
 * @param incidents the confirmed ones
 */
public record ClusterHistory(
    String cluster,
    Map<String, List<String>> partitions,
    List<Outage> outages,
    List<JobEnding> endings,
    List<Stall> stalls,
    List<ServiceState> services,
    List<IncidentNote> incidents) {
  public ClusterHistory {
    partitions = Map.copyOf(partitions);
    outages = List.copyOf(outages);
    endings = List.copyOf(endings);
    stalls = List.copyOf(stalls);
    services = List.copyOf(services);
    incidents = List.copyOf(incidents);
  }
}
