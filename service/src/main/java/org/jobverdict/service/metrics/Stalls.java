package org.jobverdict.service.metrics;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.facts.incident.Stall;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.suggestions.DueDays;
import org.jobverdict.service.suggestions.StallSource;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The table of stalls, for the rules about a cluster. */
@Component
class Stalls implements StallSource {
  private final DatabaseClient database;
  private final DueDays days;

  /** A stall, whose beginning is known to within a step. */
  record Stretch(Instant began, Instant ended, int stepSeconds) {
    boolean overlaps(Stretch other) {
      return !began.isAfter(other.ended) && !ended.isBefore(other.began);
    }
  }

  /**
   * The stalls that series of that step show in a whole run.
   *
   * @param recent those that finer series show in its last stretch
   */
  record Found(int stepSeconds, List<Stretch> stretches, List<Stretch> recent) {
    /** For a run of which no use is known: it leaves no stored stall standing. */
    static final Found NONE = new Found(0, List.of(), List.of());

    /** A run is seen more coarsely as it grows, so what was found in finer series stays. */
    List<Stretch> addTo(Collection<Stretch> stored) {
      List<Stretch> finer =
          Stream.concat(
                  recent.stream(),
                  stored.stream().filter(old -> recent.stream().noneMatch(old::overlaps)))
              .filter(old -> old.stepSeconds() < stepSeconds)
              .toList();
      List<Stretch> all = new ArrayList<>();
      for (Stretch old : finer) {
        Instant ended =
            stretches.stream()
                .filter(old::overlaps)
                .map(Stretch::ended)
                .reduce(old.ended(), ObjectUtils::max);
        all.add(new Stretch(old.began(), ended, old.stepSeconds()));
      }
      stretches.stream().filter(each -> finer.stream().noneMatch(each::overlaps)).forEach(all::add);
      return all;
    }
  }

  Stalls(DatabaseClient database, DueDays days) {
    this.database = database;
    this.days = days;
  }

  @Override
  public Flux<Stall> stalls(String cluster, Instant from, Instant to) {
    return database
        .sql(
            """
            select job.id, user_name, partition, nodes, began, ended from stall
              join job on (job.cluster, job.id, date_trunc('second', job.started_at)) = (stall.cluster, stall.id, stall.started_at)
            where stall.cluster = :cluster and ended >= :from and began <= :to
            """)
        .bind("cluster", cluster)
        .bind("from", from)
        .bind("to", to)
        .map(
            row ->
                new Stall(
                    Cells.text(row, "id"),
                    row.get("user_name", String.class),
                    row.get("partition", String.class),
                    List.of(Cells.of(row, "nodes", String[].class)),
                    Cells.time(row, "began"),
                    Cells.time(row, "ended")))
        .all();
  }

  /** The caller holds the cluster's lock. */
  Mono<Void> update(String cluster, Map<RunKey, Found> found) {
    if (found.isEmpty()) {
      return Mono.empty();
    }
    return RunKey.bind(
            database.sql(
                "select * from stall where cluster = :cluster and (id, started_at) in "
                    + RunKey.GIVEN),
            cluster,
            found.keySet())
        .map(
            row ->
                Map.entry(
                    RunKey.of(row),
                    new Stretch(
                        Cells.time(row, "began"),
                        Cells.time(row, "ended"),
                        Cells.number(row, "step_seconds"))))
        .all()
        .collectMultimap(Map.Entry::getKey, Map.Entry::getValue)
        .flatMapMany(
            stored ->
                Flux.fromIterable(found.entrySet())
                    .concatMap(
                        each -> {
                          Set<Stretch> before =
                              Set.copyOf(stored.getOrDefault(each.getKey(), List.of()));
                          return replace(
                              cluster,
                              each.getKey(),
                              before,
                              Set.copyOf(each.getValue().addTo(before)));
                        }))
        .then();
  }

  private Mono<Void> replace(String cluster, RunKey run, Set<Stretch> before, Set<Stretch> after) {
    List<Stretch> differing =
        Stream.concat(before.stream(), after.stream())
            .filter(each -> before.contains(each) != after.contains(each))
            .toList();
    if (differing.isEmpty()) {
      return Mono.empty();
    }
    Map<String, Object> key = Map.of("cluster", cluster, "id", run.id(), "start", run.start());
    return database
        .sql("delete from stall where cluster = :cluster and id = :id and started_at = :start")
        .bindValues(key)
        .then()
        .then(
            database
                .sql(
                    "insert into stall select :cluster, :id, :start, * from unnest(cast(:began as timestamptz[]), cast(:ended as timestamptz[]), cast(:steps as integer[]))")
                .bindValues(key)
                .bind("began", after.stream().map(Stretch::began).toArray(Instant[]::new))
                .bind("ended", after.stream().map(Stretch::ended).toArray(Instant[]::new))
                .bind("steps", after.stream().map(Stretch::stepSeconds).toArray(Integer[]::new))
                .then())
        .then(
            days.dataChanged(
                cluster,
                differing.stream().map(Stretch::began).min(Comparator.naturalOrder()).orElseThrow(),
                differing.stream()
                    .map(Stretch::ended)
                    .max(Comparator.naturalOrder())
                    .orElseThrow()));
  }
}
