package org.jobverdict.rules.advice;

import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.NodeDown;
import org.jspecify.annotations.Nullable;

/** The incident and the lost node that a rule matched, for its advice to name. */
public record Cause(@Nullable Incident incident, @Nullable NodeDown nodeDown) {
  public static final Cause NONE = new Cause(null, null);

  /**
   * Keeps the more telling of two facts of a type, so that the order of matches does not matter.
   */
  public Cause with(Object fact) {
    if (fact instanceof Incident other
        && (incident == null || Incident.BY_WEIGHT.compare(other, incident) < 0)) {
      return new Cause(other, nodeDown);
    }
    if (fact instanceof NodeDown other
        && (nodeDown == null || NodeDown.BY_NEARNESS.compare(other, nodeDown) < 0)) {
      return new Cause(incident, other);
    }
    return this;
  }
}
