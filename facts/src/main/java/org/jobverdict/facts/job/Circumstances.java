package org.jobverdict.facts.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known about a job beyond its own record. Immutable. */
public final class Circumstances {
  public static final Circumstances NONE = new Circumstances(false);

  private final boolean disputeAccepted;

  private Circumstances(boolean disputeAccepted) {
    this.disputeAccepted = disputeAccepted;
  }

  public Circumstances withAcceptedDispute() {
    return new Circumstances(true);
  }

  public boolean disputeAccepted() {
    return disputeAccepted;
  }

  /** As rules see them. They are no measurements, so they count however short the run was. */
  public List<Record> facts() {
    return disputeAccepted ? List.of(new Dispute()) : List.of();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Circumstances that && disputeAccepted == that.disputeAccepted;
  }

  @Override
  public int hashCode() {
    return Boolean.hashCode(disputeAccepted);
  }

  @Override
  public String toString() {
    return facts().toString();
  }
}
