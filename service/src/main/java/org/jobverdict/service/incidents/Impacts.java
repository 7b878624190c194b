package org.jobverdict.service.incidents;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jobverdict.facts.node.history.NodeAccount;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.JobSpans;
import org.jobverdict.service.nodes.Members;
import org.jobverdict.service.nodes.NodeHistory;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What incidents cost. Where several of them overlap, a node's hour or a job counts once. */
@Component
class Impacts {
  private static final double SECONDS_PER_HOUR = 3600;
  private static final String UNTIL = "coalesce(incident.ended, 'infinity')";

  // "offset 0" keeps the search for jobs apart for each incident, so that it uses the indexes.
  private static final String JOBS =
      """
      select count(*) as jobs, count(distinct user_name) as users,
        count(*) filter (where failed) as failed, count(*) filter (where excused) as excused,
        cast(coalesce(sum(cast(cores as numeric) * case when failed then seconds when excused then least(shared, seconds) end), 0) as float8) as core_seconds
      from (
        select user_name, cores, seconds, excused, bool_or(failed) as failed, sum(shared) as shared
        from incident, lateral (
          select job.id as job_id, run, user_name, cores, outcome = 'excused' as excused,
            coalesce(elapsed_seconds, extract(epoch from %2$s - %1$s)) as seconds,
            extract(epoch from least(%2$s, %3$s) - greatest(%1$s, began)) as shared,
            state in ('FAILED', 'NODE_FAIL', 'BOOT_FAIL', 'OUT_OF_MEMORY', 'TIMEOUT') and ended_at <= %3$s as failed
          from job where job.cluster = incident.cluster and %4$s and (cardinality(incident.nodes) = 0 or %5$s)
          offset 0) hit
        where incident.id = any(:ids)
        group by job_id, run, user_name, cores, seconds, excused) hit
      """
          .formatted(
              "started_at",
              JobSpans.END,
              UNTIL,
              JobSpans.sharingTime("incident.began", UNTIL),
              JobSpans.onNode(
                  "(incident.id, node) in (select id, unnest(nodes) from incident where id = any(:ids))"));

  private final DatabaseClient database;
  private final NodeHistory nodes;
  private final Clock clock;

  /**
   * Defined in docs/incidents.md.
   *
   * @param nodeHours null for a whole cluster whose nodes are not known
   * @param nodeHoursLost null if none of the nodes was observed then
   */
  record Impact(
      @Nullable Double nodeHours,
      @Nullable Double nodeHoursLost,
      long jobsHit,
      long usersHit,
      long jobsFailed,
      long jobsExcused,
      double coreHoursLost) {}

  /** A stretch in which the same incidents last; no nodes means all. */
  private record Stretch(Span span, Set<String> nodes) {}

  private record NodeSeconds(@Nullable Long covered, @Nullable Long lost) {
    NodeSeconds plus(NodeSeconds other) {
      return new NodeSeconds(sum(covered, other.covered), sum(lost, other.lost));
    }

    private static @Nullable Long sum(@Nullable Long one, @Nullable Long other) {
      return one == null ? other : other == null ? one : Long.valueOf(one + other);
    }
  }

  Impacts(DatabaseClient database, NodeHistory nodes, Clock clock) {
    this.database = database;
    this.nodes = nodes;
    this.clock = clock;
  }

  /** One that is open has lasted until now. */
  long seconds(Incident incident) {
    return Duration.between(incident.from(), end(incident, clock.instant())).toSeconds();
  }

  /** The cluster's nodes, read at most once, for impacts that are worked out one after another. */
  Mono<Members> members(String cluster) {
    return nodes.members(cluster, null).cache();
  }

  Mono<Impact> of(String cluster, Mono<Members> known, List<Incident> incidents) {
    return known
        .flatMapMany(
            members ->
                Flux.fromIterable(stretches(incidents))
                    .concatMap(stretch -> nodeSeconds(cluster, members, stretch)))
        .reduce(new NodeSeconds(null, null), NodeSeconds::plus)
        .flatMap(seconds -> withJobs(incidents, seconds));
  }

  private Mono<Impact> withJobs(List<Incident> incidents, NodeSeconds seconds) {
    return database
        .sql(JOBS)
        .bind("ids", incidents.stream().map(Incident::id).toArray(Long[]::new))
        .map(
            row ->
                new Impact(
                    seconds.covered() == null ? null : hours(seconds.covered()),
                    seconds.lost() == null ? null : hours(seconds.lost()),
                    Cells.whole(row, "jobs"),
                    Cells.whole(row, "users"),
                    Cells.whole(row, "failed"),
                    Cells.whole(row, "excused"),
                    hours(Cells.of(row, "core_seconds", Double.class))))
        .one();
  }

  private List<Stretch> stretches(List<Incident> incidents) {
    Instant now = clock.instant();
    List<Instant> cuts =
        incidents.stream()
            .flatMap(each -> Stream.of(each.from(), end(each, now)))
            .distinct()
            .sorted()
            .toList();
    List<Stretch> stretches = new ArrayList<>();
    for (int i = 1; i < cuts.size(); i++) {
      Instant from = cuts.get(i - 1);
      List<List<String>> lasting =
          incidents.stream()
              .filter(each -> !each.from().isAfter(from) && end(each, now).isAfter(from))
              .map(Incident::nodes)
              .toList();
      if (!lasting.isEmpty()) {
        stretches.add(
            new Stretch(
                Span.of(from, cuts.get(i)),
                lasting.contains(List.of()) ? Set.of() : union(lasting)));
      }
    }
    return stretches;
  }

  private Mono<NodeSeconds> nodeSeconds(String cluster, Members members, Stretch stretch) {
    return nodes.accounts(cluster, members, stretch.span()).map(all -> nodeSeconds(all, stretch));
  }

  private static NodeSeconds nodeSeconds(List<NodeAccount> all, Stretch stretch) {
    Span span = stretch.span();
    boolean everyNode = stretch.nodes().isEmpty();
    List<NodeAccount> its =
        all.stream().filter(node -> everyNode || stretch.nodes().contains(node.name())).toList();
    long covered =
        everyNode
            ? its.stream().mapToLong(node -> node.life().and(span).length() / 1000).sum()
            : span.length() / 1000 * stretch.nodes().size();
    long lost =
        its.stream()
            .flatMap(node -> node.downtimes().stream())
            .mapToLong(down -> down.span().and(span).length() / 1000)
            .sum();
    boolean observed =
        lost > 0 || its.stream().anyMatch(node -> node.observed().lengthWithin(span) > 0);
    return new NodeSeconds(covered == 0 ? null : covered, observed ? lost : null);
  }

  private static Instant end(Incident incident, Instant now) {
    if (incident.to() != null) {
      return incident.to();
    }
    return now.isAfter(incident.from()) ? now : incident.from();
  }

  private static Set<String> union(Collection<List<String>> lists) {
    Set<String> all = new HashSet<>();
    lists.forEach(all::addAll);
    return all;
  }

  private static double hours(double seconds) {
    return Math.rint(seconds / SECONDS_PER_HOUR * 1000) / 1000;
  }
}
