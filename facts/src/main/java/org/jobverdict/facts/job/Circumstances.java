package org.jobverdict.facts.job;

import java.util.ArrayList;
import java.util.List;

/** What is known about a job beyond its own record. */
public record Circumstances(
    boolean disputeAccepted, List<Incident> incidents, List<NodeDown> nodesDown) {
  public static final Circumstances NONE = new Circumstances(false, List.of(), List.of());

  /** Of incidents, and of nodes that went down; the cost of a rule is reckoned on it. */
  public static final int MOST_OF_A_TYPE = 100;

  public Circumstances {
    incidents = List.copyOf(incidents);
    nodesDown = List.copyOf(nodesDown);
  }

  public Circumstances withAcceptedDispute() {
    return new Circumstances(true, incidents, nodesDown);
  }

  /** As rules see them. They are no measurements, so they count however short the run was. */
  public List<Record> facts() {
    if (!disputeAccepted && incidents.isEmpty() && nodesDown.isEmpty()) {
      return List.of();
    }
    List<Record> facts = new ArrayList<>(incidents);
    facts.addAll(nodesDown);
    if (disputeAccepted) {
      facts.add(new Dispute());
    }
    return facts;
  }
}
