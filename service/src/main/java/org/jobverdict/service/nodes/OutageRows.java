package org.jobverdict.service.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jobverdict.facts.node.history.Downtime;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.service.database.Cells;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;

/** The table of outages. */
@Component
class OutageRows {
  /** All rows as one value: the driver takes far longer over a year's rows than the server does. */
  private static final String PACKED =
      """
      select encode(coalesce(string_agg(
        int8send(valid_from) || int8send(valid_to) || int8send(seen_until)
        || int4send(node * 16 + (spells is not null)::int * 8 + start_seen::int * 4 + ended::int * 2 + maintenance::int)
        || textsend(coalesce(spells, reason, '')), '\\x00'), ''), 'hex') as packed
      from
      """;

  private static final int FLAGS = 16;
  private static final int SEVERAL_SPELLS = 8;
  private static final int START_SEEN = 4;
  private static final int ENDED = 2;
  private static final int MAINTENANCE = 1;

  private final DatabaseClient database;

  /** One outage of the node with that number. */
  record Stored(int node, Downtime downtime) {}

  OutageRows(DatabaseClient database) {
    this.database = database;
  }

  /** Those that overlap or touch a window. */
  Flux<Stored> touching(String cluster, Span window) {
    return unpack(
        select(
                cluster,
                "select * from outage where cluster = :cluster and valid_to >= :from and valid_from <= :to")
            .bind("from", window.from())
            .bind("to", window.to()));
  }

  /** Those that began in a window, but not as a drain that was ordered long enough before. */
  Flux<Stored> sudden(String cluster, Span window, Duration notice) {
    String sql =
        """
        select * from outage where cluster = :cluster and valid_from between :from and :to
          and not (
            coalesce((select value like 'drained%' and value not like '%not-responding%' from node_state
              where cluster = :cluster and node = outage.node and valid_from = outage.valid_from), false)
            and coalesce((select value like 'draining%' from node_state
              where cluster = :cluster and node = outage.node and valid_from <= outage.valid_from - :notice
              order by valid_from desc limit 1), false))
        """;
    return unpack(
        select(cluster, sql)
            .bind("from", window.from())
            .bind("to", window.to())
            .bind("notice", notice.toMillis()));
  }

  /** Those that overlap or touch their node's window. */
  Flux<Stored> touching(String cluster, Map<Integer, Span> windows) {
    String sql =
        """
        select found.* from %s, lateral (
          select * from outage where cluster = :cluster and node = wanted.node and valid_from <= last and valid_to >= first offset 0) found
        """
            .formatted(Columns.WINDOWS);
    return unpack(Columns.windows(select(cluster, sql), windows));
  }

  /**
   * Those of some nodes that share time with a window, newest first, from below a start and node.
   */
  Flux<Stored> page(String cluster, List<Integer> nodes, Span window, Position below, int limit) {
    String sql =
        """
        select * from outage where cluster = :cluster and node = any(:nodes) and valid_to > :from and valid_from < :to
          and (valid_from, node) < (:start, :node)
        order by valid_from desc, node desc limit :limit
        """;
    return unpack(
            select(cluster, sql)
                .bind("nodes", nodes.toArray(Integer[]::new))
                .bind("from", window.from())
                .bind("to", window.to())
                .bind("start", below.time())
                .bind("node", below.number())
                .bind("limit", limit))
        .sort(
            Comparator.<Stored>comparingLong(each -> each.downtime().span().from())
                .thenComparingInt(Stored::node)
                .reversed());
  }

  private DatabaseClient.GenericExecuteSpec select(String cluster, String rows) {
    return database.sql(PACKED + "(" + rows + ") found").bind("cluster", cluster);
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

  private static Flux<Stored> unpack(DatabaseClient.GenericExecuteSpec query) {
    return query
        .map(row -> Cells.text(row, "packed"))
        .one()
        .publishOn(Schedulers.parallel())
        .map(hex -> ByteBuffer.wrap(HexFormat.of().parseHex(hex)))
        .flatMapIterable(OutageRows::byNode);
  }

  /** A node's outages lie together in memory, which speeds up adding a year of them. */
  private static List<Stored> byNode(ByteBuffer packed) {
    LongStream.Builder places = LongStream.builder();
    while (packed.hasRemaining()) {
      int start = packed.position();
      long node = packed.position(start + 3 * Long.BYTES).getInt() / FLAGS;
      places.add(node << Integer.SIZE | start);
      skipText(packed);
    }
    return places.build().sorted().mapToObj(place -> next(packed.position((int) place))).toList();
  }

  private static Stored next(ByteBuffer packed) {
    Span span = new Span(packed.getLong(), packed.getLong());
    long seenUntil = packed.getLong();
    int nodeAndFlags = packed.getInt();
    String text = text(packed);
    List<Downtime.Spell> spells =
        (nodeAndFlags & SEVERAL_SPELLS) == 0
            ? List.of(new Downtime.Spell(span, (nodeAndFlags & MAINTENANCE) != 0, text))
            : JsonMapper.shared().readTree(text).valueStream().map(OutageRows::spell).toList();
    return new Stored(
        nodeAndFlags / FLAGS,
        new Downtime(
            spells, (nodeAndFlags & START_SEEN) != 0, (nodeAndFlags & ENDED) != 0, seenUntil));
  }

  /** Null if it is empty. */
  private static @Nullable String text(ByteBuffer packed) {
    int start = packed.position();
    int length = skipText(packed);
    return length == 0
        ? null
        : new String(packed.array(), packed.arrayOffset() + start, length, UTF_8);
  }

  /** Gives its length. PostgreSQL's text holds no NUL, so that can part the rows. */
  private static int skipText(ByteBuffer packed) {
    int length = 0;
    while (packed.hasRemaining() && packed.get() != 0) {
      length++;
    }
    return length;
  }
}
