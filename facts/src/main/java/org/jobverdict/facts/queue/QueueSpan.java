package org.jobverdict.facts.queue;

import java.time.Instant;

/** From the earliest submit time of some jobs to the latest time in their records. */
public record QueueSpan(Instant first, Instant last) {
  static QueueSpan of(QueueJob job) {
    return new QueueSpan(job.submit(), job.lastEvent());
  }

  QueueSpan with(QueueSpan other) {
    return new QueueSpan(
        first.isBefore(other.first) ? first : other.first, QueueJob.later(last, other.last));
  }
}
