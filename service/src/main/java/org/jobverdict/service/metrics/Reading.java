package org.jobverdict.service.metrics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jobverdict.facts.job.Metric;

/**
 * What one source showed of a run at one time. It is stored as JSON under the names of its
 * components, so one may be added but never renamed.
 *
 * @param provisional whether it holds only while the job runs
 * @param basis that of the run at the time
 * @param seconds the length of the run at the time, to which the metrics' coverage refers
 * @param stepSeconds of the coarsest series of use
 * @param lastSecond how far the series reached, in seconds since 1970
 * @param seen by name, the seconds that all series of the job's nodes cover together, whoever's
 *     they are. Only expiry makes it shrink.
 */
record Reading(
    String source,
    boolean provisional,
    int basis,
    long seconds,
    int stepSeconds,
    long lastSecond,
    Map<String, Long> seen,
    List<Metric> metrics) {
  private static final double AS_COMPLETE = 0.99;

  /** Coarse points hide gaps, so they must cover so much more to replace fine ones. */
  private static final double MORE_COMPLETE = 1.1;

  /**
   * The readings with this one among them. It replaces those of its source, unless series have
   * expired or been thinned since; then the metric of each name that covers more stays.
   */
  List<Reading> addTo(List<Reading> stored) {
    List<Reading> all = new ArrayList<>();
    Set<String> beaten = new HashSet<>();
    for (Reading old : stored) {
      if (!old.source.equals(source)) {
        all.add(old);
      } else if (!provisional && !supersedes(old)) {
        Reading kept = old.keeping(metric -> survives(old, metric));
        kept.metrics.forEach(metric -> beaten.add(metric.name()));
        all.add(kept);
      }
    }
    all.add(keeping(metric -> !beaten.contains(metric.name())));
    all.removeIf(reading -> reading.metrics.isEmpty());
    all.sort(Comparator.comparing(Reading::source));
    return all;
  }

  private boolean supersedes(Reading old) {
    boolean thinned = old.basis == basis && old.seconds == seconds && stepSeconds > old.stepSeconds;
    double least = AS_COMPLETE * Math.min(1, (double) seconds / old.seconds);
    return !thinned
        && old.seen.entrySet().stream()
            .allMatch(each -> seen.getOrDefault(each.getKey(), 0L) >= least * each.getValue());
  }

  private boolean survives(Reading old, Metric held) {
    double covered = held.coverage() * Math.min(old.seconds, seconds);
    boolean sameRun = old.basis == basis && old.seconds == seconds;
    double needed = sameRun ? covered * MORE_COMPLETE : covered / MORE_COMPLETE;
    return metrics.stream()
        .noneMatch(
            offered -> offered.name().equals(held.name()) && offered.coverage() * seconds > needed);
  }

  private Reading keeping(Predicate<Metric> wanted) {
    return new Reading(
        source,
        provisional,
        basis,
        seconds,
        stepSeconds,
        lastSecond,
        seen,
        metrics.stream().filter(wanted).toList());
  }
}
