package org.jobverdict.service.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.LineIterator;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Finds a user's name in what other people wrote, and puts the pseudonym in its place. */
@Component
class Mentions {
  private static final int PAGE = 50;

  /** Numbers are written back as they were spelt. */
  static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build();

  /** The rows that meet the condition have free text in that column. */
  private record Place(
      String table, String column, String condition, BiFunction<Person, String, String> rename) {}

  private static final List<Place> PLACES =
      List.of(
          text("audit", "detail"),
          text("rule_set", "message"),
          text("dispute", "comment"),
          text("dispute", "answer"),
          text("consultation", "note"),
          text("action", "detail"),
          text("source_status", "error"),
          text("mail", "subject"),
          text("mail", "body"),
          json("mail", "content", "true"),
          json("mail", "secret_content", "true"),
          text("incident", "title"),
          text("incident", "description"),
          json("incident", "evidence", "true", "summary", "detail"),
          json("incident_event", "changes", "true", "title", "description"),
          text("finding", "title"),
          json("finding", "evidence", "true", "summary", "detail"),
          json("policy_version", "policy", "true", "title", "users"),
          text("node_reason", "value"),
          text("node_event", "reason"),
          text("outage", "reason"),
          json("outage", "spells", "true"),
          json("node_latest", "by_number", "track = 'REASON'"));

  /** A verdict quotes the titles of its incidents, so this comes while those are as they were. */
  private static final Place VERDICTS =
      new Place(
          "job",
          "verdict",
          "exists (select from incident where strpos(lower(title), lower(:user)) > 0) and verdict not like '%\"incidents\":[]%'",
          (person, text) -> renamedInJson(person, text, Set.of("title", "advice")));

  private final DatabaseClient database;

  Mentions(DatabaseClient database) {
    this.database = database;
  }

  private static Place text(String table, String column) {
    return new Place(table, column, "true", Person::renamedIn);
  }

  /** Only the texts under these keys, if any are given; the others may be words of the service. */
  private static Place json(String table, String column, String condition, String... keys) {
    return new Place(
        table, column, condition, (person, text) -> renamedInJson(person, text, Set.of(keys)));
  }

  /** Within the caller's transaction. Raw snapshots are dropped, as nothing depends on them. */
  Mono<Void> erase(Person person, List<Long> snapshots) {
    return Flux.fromIterable(PLACES)
        .startWith(VERDICTS)
        .concatMap(place -> rename(person, place))
        .then(
            database
                .sql("delete from snapshot where id = any(:ids)")
                .bind("ids", snapshots.toArray(Long[]::new))
                .then());
  }

  /** A locked row stays where it is, so its ctid serves as a key in every table. */
  private Flux<Void> rename(Person person, Place place) {
    String quoted = JSON.writeValueAsString(person.name());
    return database
        .sql(
            """
            select ctid::text from %s where %s
              and (strpos(lower(%3$s), lower(:user)) > 0 or strpos(lower(%3$s), lower(:escaped)) > 0) for no key update
            """
                .formatted(place.table(), place.condition(), place.column()))
        .bind("user", person.name())
        .bind("escaped", quoted.substring(1, quoted.length() - 1))
        .mapValue(String.class)
        .all()
        .collectList()
        .flatMapMany(rows -> Flux.fromIterable(rows).buffer(PAGE))
        .concatMap(rows -> rename(person, place, rows));
  }

  private Mono<Void> rename(Person person, Place place, List<String> rows) {
    String update =
        """
        update %s set %s = next.renamed from unnest(cast(:rows as text[]), cast(:texts as text[])) next (place, renamed)
        where ctid = any(cast(cast(:rows as text[]) as tid[])) and ctid = cast(next.place as tid) and %2$s <> next.renamed
        """
            .formatted(place.table(), place.column());
    return database
        .sql(
            "select ctid::text as place, %s as text from %s where ctid = any(cast(cast(:rows as text[]) as tid[]))"
                .formatted(place.column(), place.table()))
        .bind("rows", rows.toArray(String[]::new))
        .map(row -> Map.entry(Cells.text(row, "place"), Cells.text(row, "text")))
        .all()
        .collectList()
        .publishOn(Schedulers.parallel())
        .flatMap(
            found ->
                database
                    .sql(update)
                    .bind("rows", found.stream().map(Map.Entry::getKey).toArray(String[]::new))
                    .bind(
                        "texts",
                        found.stream()
                            .map(row -> place.rename().apply(person, row.getValue()))
                            .toArray(String[]::new))
                    .then());
  }

  private static String renamedInJson(Person person, String text, Set<String> keys) {
    JsonNode before = JSON.readTree(text);
    JsonNode after = renamed(person, before.deepCopy(), keys, keys.isEmpty());
    return after.equals(before) ? text : JSON.writeValueAsString(after);
  }

  private static JsonNode renamed(Person person, JsonNode node, Set<String> keys, boolean free) {
    if (node instanceof ObjectNode object) {
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        field.setValue(
            renamed(person, field.getValue(), keys, free || keys.contains(field.getKey())));
      }
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, renamed(person, array.get(i), keys, free));
      }
    }
    return free && node.isString() ? StringNode.valueOf(person.renamedIn(node.asString())) : node;
  }

  /** The ids of the raw snapshots that name the user, as the reason for draining a node may. */
  Mono<List<Long>> snapshots(Person person) {
    return database
        .sql("select id from snapshot")
        .mapValue(Long.class)
        .all()
        .collectList()
        .flatMapMany(Flux::fromIterable)
        .filterWhen(
            id ->
                database
                    .sql("select gzipped from snapshot where id = :id")
                    .bind("id", id)
                    .map(row -> Cells.bytes(row, "gzipped"))
                    .one()
                    .publishOn(Schedulers.boundedElastic())
                    .flatMap(gzipped -> Mono.fromCallable(() -> names(person, gzipped))))
        .collectList();
  }

  private static boolean names(Person person, byte[] gzipped) throws IOException {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(gzipped));
        LineIterator lines = IOUtils.lineIterator(in, UTF_8)) {
      while (lines.hasNext()) {
        if (person.isNamedIn(lines.next())) {
          return true;
        }
      }
      return false;
    }
  }

  /** The versions with a file that names the user, oldest first. */
  Mono<List<String>> ruleVersions(Person person) {
    return database
        .sql("select hash, text from rule_file where strpos(lower(text), lower(:user)) > 0")
        .bind("user", person.name())
        .map(row -> Map.entry(Cells.text(row, "hash"), Cells.text(row, "text")))
        .all()
        .filter(file -> person.isNamedIn(file.getValue()))
        .map(Map.Entry::getKey)
        .collectList()
        .flatMapMany(
            hashes ->
                database
                    .sql(
                        "select version from rule_set where exists (select from jsonb_each_text(files) where value = any(:hashes)) order by version")
                    .bind("hashes", hashes.toArray(String[]::new))
                    .map(row -> Cells.text(row, "version"))
                    .all())
        .collectList();
  }
}
