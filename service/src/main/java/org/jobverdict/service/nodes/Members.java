package org.jobverdict.service.nodes;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jobverdict.facts.node.history.Coverage;
import org.jobverdict.facts.node.history.Downtime;
import org.jobverdict.facts.node.history.NodeAccount;
import org.jobverdict.facts.node.history.Observation;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.history.Steps;
import org.jobverdict.facts.node.history.Track;
import org.jobverdict.service.web.Period;
import org.jspecify.annotations.Nullable;

/** Some nodes of a cluster, with what seldom changes about them. Not safe for several threads. */
public final class Members {
  /** A sender's clock may be ahead by this much. */
  static final long SKEW = Duration.ofMinutes(5).toMillis();

  private final Roster roster;
  private final List<Integer> numbers;
  private final Observation observation;
  private final Map<Integer, Steps> partitions;

  Members(
      Roster roster,
      List<Integer> numbers,
      Observation observation,
      Map<Integer, Steps> partitions) {
    this.roster = roster;
    this.numbers = numbers;
    this.observation = observation;
    this.partitions = partitions;
  }

  Roster roster() {
    return roster;
  }

  /** In the order of their names. */
  List<Integer> numbers() {
    return numbers;
  }

  boolean everyNode() {
    return numbers.size() == roster.names().size();
  }

  Observation observation() {
    return observation;
  }

  List<String> partitionsAt(int node, long time) {
    return Track.partitions(partitionsOf(node).nearest(time));
  }

  /** Those that belong to the cluster at a time, and to a partition unless that is null. */
  List<Integer> at(long time, @Nullable String partition) {
    return numbers.stream()
        .filter(node -> observation.life(node).contains(time))
        .filter(node -> partition == null || partitionsAt(node, time).contains(partition))
        .toList();
  }

  /** Those that were ever in a partition, or all for null. An unknown partition is a 404. */
  public Members in(@Nullable String partition) {
    if (partition == null) {
      return this;
    }
    Predicate<Steps> wasIn =
        steps ->
            steps.changes().values().stream()
                .anyMatch(value -> Track.partitions(value).contains(partition));
    if (partitions.values().stream().noneMatch(wasIn)) {
      throw Roster.missing("partition", partition);
    }
    return new Members(
        roster,
        numbers.stream().filter(node -> wasIn.test(partitionsOf(node))).toList(),
        observation,
        partitions);
  }

  /**
   * The time that a request means. An open end is that of the observed time, and the hours that the
   * latest snapshot will yet hold are left out.
   */
  public Span period(Period asked, Instant now) {
    long present = now.toEpochMilli() + 1;
    Span known = requireNonNullElse(observation.extent(), new Span(present, present));
    long horizon = known.to() - Coverage.HOLD > present + SKEW ? known.to() : present;
    long to = Math.min(horizon, asked.to() == null ? known.to() : asked.to().toEpochMilli());
    long from = asked.from() == null ? Math.min(known.from(), to) : asked.from().toEpochMilli();
    return new Span(from, Math.max(from, to));
  }

  List<NodeAccount> accounts(Map<Integer, Collection<Downtime>> downtimes) {
    return numbers.stream()
        .map(
            node ->
                new NodeAccount(
                    roster.name(node),
                    observation.of(node),
                    observation.life(node),
                    partitionsOf(node),
                    List.copyOf(downtimes.getOrDefault(node, List.of()))))
        .toList();
  }

  Steps partitionsOf(int node) {
    return partitions.getOrDefault(node, Steps.NONE);
  }
}
