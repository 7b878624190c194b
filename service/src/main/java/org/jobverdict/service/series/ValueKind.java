package org.jobverdict.service.series;

import org.jobverdict.facts.series.Rates;

/** What a reported number means. The order is stored, so add only at the end. */
public enum ValueKind {
  /** The state at its time. */
  GAUGE,
  /** A total that only grows, until it is reset. */
  COUNTER,
  /** The mean since the reading before. */
  INTERVAL_MEAN,
  /** The amount since the reading before. */
  INTERVAL_SUM;

  /** The figure from one reading until the next; NaN if there is none. */
  public double between(long seconds, double reading, double next) {
    return switch (this) {
      case GAUGE -> reading;
      case COUNTER -> Rates.between((double) seconds, reading, next);
      case INTERVAL_MEAN -> next;
      case INTERVAL_SUM -> next / seconds;
    };
  }
}
