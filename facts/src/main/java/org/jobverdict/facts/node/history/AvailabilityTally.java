package org.jobverdict.facts.node.history;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds up availability, node by node. Not safe for several threads. */
public final class AvailabilityTally {
  private final Causes causes;
  private final Map<Causes.Cause, Sum> byCause = new HashMap<>();
  private int nodes;
  private long total;
  private long observed;
  private long unavailable;
  private long planned;
  private long outages;
  private long failures;
  private long repairs;
  private long repairTime;

  /**
   * The unavailable time of one cause.
   *
   * @param percent of all unavailable time
   * @param outages those with some time of this cause
   */
  public record Reason(
      String source,
      @Nullable String reason,
      @Nullable String group,
      long unavailableSeconds,
      @Nullable Double percent,
      long outages) {}

  private static final class Sum {
    private long time;
    private long outages;
    private long lastOutage;
  }

  public AvailabilityTally(Causes causes) {
    this.causes = causes;
  }

  /** Counts a node for some stretches, unless it was no part of the cluster in them. */
  public void add(NodeAccount node, List<Span> windows) {
    long before = outages;
    for (Downtime downtime : node.downtimes()) {
      add(node, downtime, windows);
    }
    if (outages > before
        || windows.stream().anyMatch(window -> !window.and(node.life()).isEmpty())) {
      nodes++;
      for (Span window : windows) {
        total += window.length();
        observed += node.observed().lengthWithin(window);
      }
    }
  }

  private void add(NodeAccount node, Downtime downtime, List<Span> windows) {
    Span whole = downtime.span();
    List<Causes.Share> shares = null;
    for (Span window : windows) {
      Span shared = window.and(whole);
      if (shared.isEmpty()) {
        continue;
      }
      if (shares == null) {
        shares = causes.of(node.name(), downtime);
        outages++;
      }
      observed += shared.length() - node.observed().lengthWithin(shared);
      failures += window.contains(whole.from()) && !shares.get(0).planned() ? 1 : 0;
      if (downtime.ended() && whole.to() <= window.to()) {
        repairs++;
        repairTime += whole.length();
      }
      for (Causes.Share share : shares) {
        add(share, window.and(share.span()).length());
      }
    }
  }

  private void add(Causes.Share share, long time) {
    if (time > 0) {
      unavailable += time;
      planned += share.planned() ? time : 0;
      Sum sum = byCause.computeIfAbsent(share.cause(), cause -> new Sum());
      sum.time += time;
      sum.outages += sum.lastOutage == outages ? 0 : 1;
      sum.lastOutage = outages;
    }
  }

  public Availability figures() {
    long available = observed - unavailable;
    long unexplained = timeOf(Causes.Cause.UNEXPLAINED::equals);
    return new Availability(
        nodes,
        percent(available, observed),
        percent(available, observed - planned),
        outages,
        failures,
        meanSeconds(repairTime, repairs),
        meanSeconds(available, failures),
        seconds(observed),
        seconds(observed) - seconds(unavailable),
        seconds(unavailable),
        seconds(planned),
        seconds(total) - seconds(observed),
        seconds(unexplained),
        percent(unexplained, unavailable),
        percent(timeOf(cause -> !cause.byIncident()), unavailable));
  }

  /** The largest first. */
  public List<Reason> reasons() {
    List<Reason> reasons = new ArrayList<>();
    byCause.forEach(
        (cause, sum) ->
            reasons.add(
                new Reason(
                    cause.source(),
                    cause.reason(),
                    cause.group(),
                    seconds(sum.time),
                    percent(sum.time, unavailable),
                    sum.outages)));
    reasons.sort(
        Comparator.comparingLong(Reason::unavailableSeconds)
            .reversed()
            .thenComparing(Reason::source)
            .thenComparing(each -> requireNonNullElse(each.reason(), "")));
    return reasons;
  }

  private long timeOf(Predicate<Causes.Cause> wanted) {
    return byCause.entrySet().stream()
        .filter(entry -> wanted.test(entry.getKey()))
        .mapToLong(entry -> entry.getValue().time)
        .sum();
  }

  private static long seconds(long millis) {
    return (millis + 500) / 1000;
  }

  /** Six decimals still show an hour of one node in a year of ten thousand. */
  private static @Nullable Double percent(long part, long whole) {
    return whole == 0 ? null : Math.round(1e8 * part / whole) / 1e6;
  }

  private static @Nullable Double meanSeconds(long millis, long count) {
    return count == 0 ? null : Math.round((double) millis / count) / 1000.0;
  }
}
