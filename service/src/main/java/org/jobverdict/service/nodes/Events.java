package org.jobverdict.service.nodes;

import static java.util.Objects.requireNonNullElse;

import io.r2dbc.spi.Readable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.node.NodeEvent;
import org.jobverdict.facts.node.history.NodeTimeline;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.history.Track;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The table of events from sacctmgr. */
@Component
class Events {
  private final DatabaseClient database;

  Events(DatabaseClient database) {
    this.database = database;
  }

  /** Of two records of an event, one with an end beats one without, and then the longer wins. */
  Mono<Void> add(String cluster, Roster roster, List<NodeEvent> events, long listedAt) {
    return database
        .sql(
            """
            insert into node_event as old
            select distinct on (node, valid_from, state) :cluster, node, valid_from, state, reason, coalesce(valid_to, :listed), valid_to is not null
            from unnest(cast(:nodes as integer[]), cast(:froms as bigint[]), cast(:states as text[]), cast(:reasons as text[]), cast(:tos as bigint[]))
              as given(node, valid_from, state, reason, valid_to)
            order by node, valid_from, state, valid_to desc nulls last, reason desc
            on conflict (cluster, node, valid_from, state) do update
              set reason = excluded.reason, valid_to = excluded.valid_to, ended = excluded.ended
              where (excluded.ended, excluded.valid_to, excluded.reason) > (old.ended, old.valid_to, old.reason)
            """)
        .bind("cluster", cluster)
        .bind("listed", listedAt)
        .bind(
            "nodes",
            events.stream().map(event -> roster.number(event.node())).toArray(Integer[]::new))
        .bind(
            "froms", events.stream().map(event -> event.from().toEpochMilli()).toArray(Long[]::new))
        .bind(
            "states",
            events.stream().map(event -> Track.text(event.state())).toArray(String[]::new))
        .bind(
            "reasons",
            events.stream()
                .map(event -> requireNonNullElse(event.state().reason(), ""))
                .toArray(String[]::new))
        .bind(
            "tos",
            events.stream()
                .map(event -> event.to() == null ? null : event.to().toEpochMilli())
                .toArray(Long[]::new))
        .then();
  }

  /** Those that share time with each node's window. */
  Mono<Map<Integer, Collection<NodeTimeline.Event>>> within(
      String cluster, Map<Integer, Span> windows) {
    String sql =
        """
        select found.* from %s, lateral (
          select * from node_event where cluster = :cluster and node = wanted.node and valid_from < last and valid_to > first offset 0) found
        """
            .formatted(Columns.WINDOWS);
    return Columns.windows(database.sql(sql), windows)
        .bind("cluster", cluster)
        .map(row -> Map.entry(Cells.number(row, "node"), event(row)))
        .all()
        .collectMultimap(Map.Entry::getKey, Map.Entry::getValue);
  }

  private static NodeTimeline.Event event(Readable row) {
    String reason = Cells.text(row, "reason");
    return new NodeTimeline.Event(
        Columns.span(row),
        Track.state(Cells.text(row, "state")).withReason(reason.isEmpty() ? null : reason));
  }
}
