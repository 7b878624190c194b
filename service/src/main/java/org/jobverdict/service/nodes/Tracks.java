package org.jobverdict.service.nodes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.node.history.Change;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.history.Steps;
import org.jobverdict.facts.node.history.Track;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The tables of intervals, one for each {@link Track}. Every read is a few index probes a node. */
@Component
class Tracks {
  private final DatabaseClient database;
  private final Polls polls;
  private final LatestValues latest;

  Tracks(DatabaseClient database, Polls polls, LatestValues latest) {
    this.database = database;
    this.polls = polls;
    this.latest = latest;
  }

  private static String table(Track track) {
    return switch (track) {
      case STATE -> "node_state";
      case CONDITION -> "node_condition";
      case REASON -> "node_reason";
      case PARTITIONS -> "node_partitions";
      case SERVICE -> "service_state";
    };
  }

  /**
   * Places the reports of one moment, and writes only for the nodes whose value they change. The
   * condition shares the state's record of polls, so it must be recorded before the state.
   *
   * @return for each of those nodes, the time up to its next report
   */
  Mono<Map<Integer, Span>> record(String cluster, Track track, long at, Map<Integer, String> told) {
    if (told.isEmpty()) {
      return Mono.just(Map.of());
    }
    return polls
        .at(cluster, track, at)
        .flatMap(
            earlier -> {
              BitSet all = Polls.bits(told.keySet());
              all.or(earlier);
              return values(cluster, track, times(told.keySet(), at))
                  .flatMap(
                      held ->
                          place(
                              cluster,
                              track,
                              at,
                              differing(track, told, held, earlier),
                              held,
                              earlier))
                  .delayUntil(
                      changed ->
                          track == Track.CONDITION || all.equals(earlier)
                              ? Mono.empty()
                              : polls.set(cluster, track, at, all));
            });
  }

  private static Map<Integer, String> differing(
      Track track, Map<Integer, String> told, Map<Integer, String> held, BitSet earlier) {
    Map<Integer, String> differing = new TreeMap<>();
    told.forEach(
        (node, value) -> {
          String old = requireNonNull(held.get(node));
          String merged = earlier.get(node) && !old.equals(value) ? track.merge(old, value) : value;
          if (!merged.equals(old)) {
            differing.put(node, merged);
          }
        });
    return differing;
  }

  private Mono<Map<Integer, Span>> place(
      String cluster,
      Track track,
      long at,
      Map<Integer, String> values,
      Map<Integer, String> held,
      BitSet earlier) {
    List<Integer> twice = values.keySet().stream().filter(earlier::get).toList();
    return polls
        .after(cluster, track, at, values.keySet())
        .flatMap(
            next ->
                values(cluster, track, times(twice, at - 1))
                    .zipWhen(before -> values(cluster, track, next))
                    .flatMap(
                        found -> {
                          List<Change> changes = new ArrayList<>();
                          Map<Integer, Span> changed = new TreeMap<>();
                          values.forEach(
                              (node, value) -> {
                                Long then = next.get(node);
                                changes.addAll(
                                    Change.toPlace(
                                        requireNonNull(
                                            (earlier.get(node) ? found.getT1() : held).get(node)),
                                        new Change(node, at, value),
                                        then == null
                                            ? null
                                            : new Change(node, then, found.getT2().get(node))));
                                changed.put(
                                    node, new Span(at, then == null ? Span.ALWAYS.to() : then));
                              });
                          return write(cluster, track, changes)
                              .then(noteLatest(cluster, track, at, values, next))
                              .thenReturn(changed);
                        }));
  }

  /** A node that has a next report keeps its last value. */
  private Mono<Void> noteLatest(
      String cluster, Track track, long at, Map<Integer, String> values, Map<Integer, Long> next) {
    if (values.isEmpty()) {
      return Mono.empty();
    }
    Map<Integer, String> last = new HashMap<>(values);
    last.keySet().removeAll(next.keySet());
    return latest.note(cluster, track, next.values().stream().reduce(at, Math::max), last);
  }

  private Mono<Void> write(String cluster, Track track, List<Change> changes) {
    if (changes.isEmpty()) {
      return Mono.empty();
    }
    return database
        .sql(
            """
            with given as (
              select * from unnest(cast(:nodes as integer[]), cast(:times as bigint[]), cast(:values as text[])) as given(node, at, value)),
            gone as (
              delete from %1$s where ctid = any(array(
                select (select ctid from %1$s where cluster = :cluster and node = given.node and valid_from = given.at)
                from given where value is null)))
            insert into %1$s select at, node, :cluster, value from given where value is not null
            on conflict (cluster, node, valid_from) do update set value = excluded.value
            """
                .formatted(table(track)))
        .bind("cluster", cluster)
        .bind("nodes", changes.stream().map(Change::node).toArray(Integer[]::new))
        .bind("times", changes.stream().map(Change::at).toArray(Long[]::new))
        .bind("values", changes.stream().map(Change::value).toArray(String[]::new))
        .then();
  }

  static Map<Integer, Long> times(Collection<Integer> nodes, long at) {
    Map<Integer, Long> times = new TreeMap<>();
    nodes.forEach(node -> times.put(node, at));
    return times;
  }

  /** Each node's value at its time, whether or not it was observed then. */
  Mono<Map<Integer, String>> values(String cluster, Track track, Map<Integer, Long> times) {
    if (times.isEmpty()) {
      return Mono.just(Map.of());
    }
    return latest
        .from(cluster, track, Collections.min(times.values()))
        .map(last -> times.keySet().stream().collect(toMap(node -> node, last::apply)))
        .switchIfEmpty(Mono.defer(() -> probe(cluster, track, times)));
  }

  private Mono<Map<Integer, String>> probe(String cluster, Track track, Map<Integer, Long> times) {
    Integer[] nodes = times.keySet().toArray(Integer[]::new);
    return database
        .sql(
            """
            select array(
              select coalesce((select value from %s where cluster = :cluster and node = wanted.node and valid_from <= wanted.at
                               order by valid_from desc limit 1), '')
              from unnest(cast(:nodes as integer[]), cast(:times as bigint[])) with ordinality as wanted(node, at, position)
              order by position)
            """
                .formatted(table(track)))
        .bind("cluster", cluster)
        .bind("nodes", nodes)
        .bind("times", times.values().toArray(Long[]::new))
        .map(
            row -> {
              String[] found = Cells.of(row, 0, String[].class);
              Map<Integer, String> values = new HashMap<>();
              for (int i = 0; i < nodes.length; i++) {
                values.put(nodes[i], found[i]);
              }
              return values;
            })
        .one();
  }

  /** The changes in each node's window, with the one before and the one after. */
  Mono<Map<Integer, Steps>> around(String cluster, Track track, Map<Integer, Span> windows) {
    String sql =
        """
        select wanted.node, found.* from %2$s, lateral (
          (select valid_from, value from %1$s where cluster = :cluster and node = wanted.node and valid_from <= first order by valid_from desc limit 1)
          union all
          (select valid_from, value from %1$s where cluster = :cluster and node = wanted.node and valid_from > first and valid_from < last offset 0)
          union all
          (select valid_from, value from %1$s where cluster = :cluster and node = wanted.node and valid_from >= last order by valid_from limit 1)) found
        """
            .formatted(table(track), Columns.WINDOWS);
    return steps(Columns.windows(database.sql(sql), windows).bind("cluster", cluster));
  }

  /** Every node's partitions at all times; they change seldom. */
  Mono<Map<Integer, Steps>> partitions(String cluster) {
    return steps(
        database
            .sql("select node, valid_from, value from node_partitions where cluster = :cluster")
            .bind("cluster", cluster));
  }

  /** The window, cut short so that it holds at most that many changes of a node. */
  Mono<Span> holding(String cluster, Track track, int node, Span window, int changes) {
    return database
        .sql(
            "select valid_from from %s where cluster = :cluster and node = :node and valid_from > :from order by valid_from offset :changes limit 1"
                .formatted(table(track)))
        .bind("cluster", cluster)
        .bind("node", node)
        .bind("from", window.from())
        .bind("changes", changes)
        .map(row -> window.and(new Span(window.from(), Cells.whole(row, "valid_from"))))
        .one()
        .defaultIfEmpty(window);
  }

  private static Mono<Map<Integer, Steps>> steps(DatabaseClient.GenericExecuteSpec query) {
    return query
        .map(
            row ->
                new Change(
                    Cells.number(row, "node"),
                    Cells.whole(row, "valid_from"),
                    Cells.text(row, "value")))
        .all()
        .collect(
            HashMap::new,
            (steps, change) ->
                steps
                    .computeIfAbsent(change.node(), node -> new Steps(new TreeMap<>()))
                    .changes()
                    .put(change.at(), requireNonNull(change.value())));
  }
}
