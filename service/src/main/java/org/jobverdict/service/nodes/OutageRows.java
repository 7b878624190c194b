package org.jobverdict.service.nodes;

import io.r2dbc.spi.Readable;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.node.history.Downtime;
import org.jobverdict.facts.node.history.Span;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;

/** The table of outages. */
@Component
class OutageRows {
  private static final String SELECT =
      "select valid_from, valid_to, seen_until, node, start_seen, ended, maintenance, reason, spells from outage ";

  private final DatabaseClient database;

  /** One outage of the node with that number. */
  record Stored(int node, Downtime downtime) {}

  OutageRows(DatabaseClient database) {
    this.database = database;
  }

  /** Those that overlap or touch a window. */
  Flux<Stored> touching(String cluster, Span window) {
    return database
        .sql(SELECT + "where cluster = :cluster and valid_to >= :from and valid_from <= :to")
        .bind("cluster", cluster)
        .bind("from", window.from())
        .bind("to", window.to())
        .map(OutageRows::stored)
        .all();
  }

  /** Those that overlap or touch their node's window. */
  Flux<Stored> touching(String cluster, Map<Integer, Span> windows) {
    String sql =
        "select found.* from %s, lateral (%s where cluster = :cluster and node = wanted.node and valid_from <= last and valid_to >= first offset 0) found"
            .formatted(Columns.WINDOWS, SELECT);
    return Columns.windows(database.sql(sql), windows)
        .bind("cluster", cluster)
        .map(OutageRows::stored)
        .all();
  }

  /**
   * Those of some nodes that share time with a window, newest first, from below a start and node.
   */
  Flux<Stored> page(String cluster, List<Integer> nodes, Span window, Position below, int limit) {
    return database
        .sql(
            SELECT
                + """
                where cluster = :cluster and node = any(:nodes) and valid_to > :from and valid_from < :to
                  and (valid_from, node) < (:start, :node)
                order by valid_from desc, node desc limit :limit
                """)
        .bind("cluster", cluster)
        .bind("nodes", nodes.toArray(Integer[]::new))
        .bind("from", window.from())
        .bind("to", window.to())
        .bind("start", below.time())
        .bind("node", below.number())
        .bind("limit", limit)
        .map(OutageRows::stored)
        .all();
  }

  Mono<Void> delete(String cluster, List<Stored> outages) {
    if (outages.isEmpty()) {
      return Mono.empty();
    }
    return database
        .sql(
            """
            delete from outage where ctid = any(array(
              select (select ctid from outage where cluster = :cluster and node = given.node and valid_from = given.start)
              from unnest(cast(:nodes as integer[]), cast(:starts as bigint[])) as given(node, start)))
            """)
        .bind("cluster", cluster)
        .bind("nodes", outages.stream().map(Stored::node).toArray(Integer[]::new))
        .bind(
            "starts",
            outages.stream().map(each -> each.downtime().span().from()).toArray(Long[]::new))
        .then();
  }

  Mono<Void> insert(String cluster, List<Stored> outages) {
    if (outages.isEmpty()) {
      return Mono.empty();
    }
    List<Downtime> all = outages.stream().map(Stored::downtime).toList();
    return database
        .sql(
            """
            insert into outage (cluster, valid_from, valid_to, seen_until, node, start_seen, ended, maintenance, reason, spells)
            select :cluster, * from unnest(cast(:froms as bigint[]), cast(:tos as bigint[]), cast(:seen as bigint[]), cast(:nodes as integer[]),
              cast(:started as boolean[]), cast(:ended as boolean[]), cast(:maintenance as boolean[]), cast(:reasons as text[]), cast(:spells as text[]))
            """)
        .bind("cluster", cluster)
        .bind("froms", all.stream().map(each -> each.span().from()).toArray(Long[]::new))
        .bind("tos", all.stream().map(each -> each.span().to()).toArray(Long[]::new))
        .bind("seen", all.stream().map(Downtime::seenUntil).toArray(Long[]::new))
        .bind("nodes", outages.stream().map(Stored::node).toArray(Integer[]::new))
        .bind("started", all.stream().map(Downtime::startSeen).toArray(Boolean[]::new))
        .bind("ended", all.stream().map(Downtime::ended).toArray(Boolean[]::new))
        .bind(
            "maintenance",
            all.stream().map(each -> each.spells().get(0).maintenance()).toArray(Boolean[]::new))
        .bind(
            "reasons",
            all.stream().map(each -> each.spells().get(0).reason()).toArray(String[]::new))
        .bind(
            "spells",
            all.stream()
                .map(each -> each.spells().size() == 1 ? null : json(each.spells()))
                .toArray(String[]::new))
        .then();
  }

  private static String json(List<Downtime.Spell> spells) {
    ArrayNode all = JsonMapper.shared().createArrayNode();
    for (Downtime.Spell spell : spells) {
      all.addArray()
          .add(spell.span().from())
          .add(spell.span().to())
          .add(spell.maintenance())
          .add(spell.reason());
    }
    return all.toString();
  }

  private static Downtime.Spell spell(JsonNode json) {
    return new Downtime.Spell(
        new Span(json.get(0).asLong(), json.get(1).asLong()),
        json.get(2).asBoolean(),
        json.get(3).stringValue(null));
  }

  private static Stored stored(Readable row) {
    String several = row.get("spells", String.class);
    List<Downtime.Spell> spells =
        several == null
            ? List.of(
                new Downtime.Spell(
                    Columns.span(row),
                    Columns.flag(row, "maintenance"),
                    row.get("reason", String.class)))
            : JsonMapper.shared().readTree(several).valueStream().map(OutageRows::spell).toList();
    return new Stored(
        Columns.number(row, "node"),
        new Downtime(
            spells,
            Columns.flag(row, "start_seen"),
            Columns.flag(row, "ended"),
            Columns.whole(row, "seen_until")));
  }
}
