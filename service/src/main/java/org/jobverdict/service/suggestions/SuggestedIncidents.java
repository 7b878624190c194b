package org.jobverdict.service.suggestions;

import io.r2dbc.spi.Readable;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jobverdict.rules.verdict.Suggestion;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.incidents.History;
import org.jobverdict.service.incidents.Incidents;
import org.jobverdict.service.incidents.Particulars;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.r2dbc.core.DatabaseClient.GenericExecuteSpec;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The incidents that rules made. The caller holds the cluster's lock. */
@Component
class SuggestedIncidents {
  private static final String ACTOR = "jobverdict";

  private final DatabaseClient database;
  private final History history;
  private final Clock clock;

  /**
   * One of them, with the time and nodes that its rule found.
   *
   * @param open whether nobody has confirmed, dismissed or deleted it
   * @param edited the fields that a person has changed
   */
  private record Known(
      long id,
      boolean open,
      Particulars said,
      Set<String> edited,
      String rule,
      Instant from,
      Instant to,
      List<String> nodes) {

    boolean beganLike(Trouble trouble) {
      return from.equals(trouble.whole().from()) && nodes.equals(trouble.whole().nodes());
    }
  }

  SuggestedIncidents(DatabaseClient database, History history, Clock clock) {
    this.database = database;
    this.history = history;
    this.clock = clock;
  }

  /**
   * Makes the suggestions that touch a period agree with the troubles that do.
   *
   * @param to not included
   */
  Mono<Void> agree(String cluster, Instant from, Instant to, List<Trouble> troubles) {
    List<Instant> times =
        Stream.concat(
                Stream.of(from, to),
                troubles.stream()
                    .map(Trouble::whole)
                    .flatMap(each -> Stream.of(each.from(), each.to())))
            .sorted()
            .toList();
    return database
        .sql(
            "select * from incident where cluster = :cluster and rule is not null and found_to >= :from and found_from <= :to")
        .bind("cluster", cluster)
        .bind("from", times.get(0))
        .bind("to", times.get(times.size() - 1))
        .map(SuggestedIncidents::known)
        .all()
        .filter(known -> !known.open() || (known.from().isBefore(to) && !known.to().isBefore(from)))
        .collectList()
        .flatMapMany(known -> Flux.concat(writes(cluster, from, troubles, new ArrayList<>(known))))
        .then();
  }

  private List<Mono<Void>> writes(
      String cluster, Instant from, List<Trouble> troubles, List<Known> unclaimed) {
    List<Mono<Void>> writes = new ArrayList<>();
    for (Trouble trouble : troubles) {
      Known same =
          unclaimed.stream()
              .filter(
                  known -> trouble.continues(known.rule(), known.from(), known.to(), known.nodes()))
              .min(
                  Comparator.comparing((Known known) -> !known.beganLike(trouble))
                      .thenComparing(known -> !known.open())
                      .thenComparing(known -> known.edited().isEmpty())
                      .thenComparing(Known::id))
              .orElse(null);
      if (same == null) {
        writes.add(insert(cluster, trouble));
      } else if (same.open()) {
        unclaimed.remove(same);
        writes.add(revise(same, trouble));
      } else {
        writes.add(widen(same, trouble.whole()));
      }
    }
    // One that only reaches the period's first instant rests on the day before, which is not read.
    unclaimed.stream()
        .filter(known -> known.open() && known.edited().isEmpty() && known.to().isAfter(from))
        .map(
            known ->
                database.sql("delete from incident where id = :id").bind("id", known.id()).then())
        .forEach(writes::add);
    return writes;
  }

  private Mono<Void> insert(String cluster, Trouble trouble) {
    Suggestion found = trouble.whole();
    Particulars said =
        new Particulars(
            found.reason(),
            found.title(),
            null,
            found.severity(),
            found.from(),
            found.to(),
            found.nodes());
    return bind(
            """
            insert into incident (cluster, status, reason, title, description, severity, began, ended, nodes,
              author, created, updated, rule, rule_set, evidence, found_from, found_to, found_nodes)
            values (:cluster, 'suggested', :reason, :title, :description, :severity, :from, :to, :nodes,
              :author, :now, :now, :rule, :ruleSet, :evidence, :foundFrom, :foundTo, :foundNodes)
            returning id
            """,
            said,
            trouble)
        .bind("cluster", cluster)
        .bind("author", ACTOR)
        .bind("rule", found.rule())
        .map(row -> Cells.whole(row, "id"))
        .one()
        .flatMap(id -> history.record(id, ACTOR, "suggest", History.changes(null, said)));
  }

  private Mono<Void> revise(Known known, Trouble trouble) {
    Particulars said = keepingEdits(known, trouble.whole());
    ObjectNode changes = History.changes(known.said(), said);
    // The end of a lasting outage moves with every snapshot, which is not worth an event.
    boolean noted = changes.size() > (changes.has("to") ? 1 : 0);
    return bind(
            """
            update incident set (reason, title, description, severity, began, ended, nodes, rule_set, evidence, found_from, found_to, found_nodes, updated)
              = (:reason, :title, :description, :severity, :from, :to, :nodes, :ruleSet, :evidence, :foundFrom, :foundTo, :foundNodes, :now)
            where id = :id and (:changed or (rule_set, evidence, found_from, found_to, found_nodes)
              is distinct from (:ruleSet, :evidence, :foundFrom, :foundTo, cast(:foundNodes as text[])))
            """,
            said,
            trouble)
        .bind("id", known.id())
        .bind("changed", !changes.isEmpty())
        .then()
        .then(noted ? history.record(known.id(), ACTOR, "revise", changes) : Mono.empty());
  }

  private static Particulars keepingEdits(Known known, Suggestion found) {
    Particulars said = known.said();
    Set<String> edited = known.edited();
    Instant from = edited.contains("from") ? said.from() : found.from();
    Instant to = edited.contains("to") ? said.to() : found.to();
    boolean crossed = to != null && to.isBefore(from);
    return new Particulars(
        edited.contains("reason") ? said.reason() : found.reason(),
        edited.contains("title") ? said.title() : found.title(),
        said.description(),
        edited.contains("severity") ? said.severity() : found.severity(),
        crossed ? said.from() : from,
        crossed ? said.to() : to,
        edited.contains("nodes") ? said.nodes() : found.nodes());
  }

  /** What was decided stays as it reads, but is remembered to cover the trouble as it spreads. */
  private Mono<Void> widen(Known decided, Suggestion found) {
    return database
        .sql(
            """
            update incident set found_from = least(found_from, :from), found_to = greatest(found_to, :to),
              found_nodes = case when cardinality(found_nodes) = 0 or cardinality(cast(:nodes as text[])) = 0 then '{}'
                else array(select distinct node collate "C" from unnest(found_nodes || cast(:nodes as text[])) node order by 1) end
            where id = :id
            """)
        .bind("id", decided.id())
        .bind("from", found.from())
        .bind("to", found.to())
        .bind("nodes", found.nodes().toArray(String[]::new))
        .then();
  }

  private GenericExecuteSpec bind(String sql, Particulars said, Trouble trouble) {
    Suggestion found = trouble.whole();
    ObjectNode evidence = JsonMapper.shared().valueToTree(found.evidence());
    return Incidents.bind(database.sql(sql), said)
        .bind("now", clock.instant())
        .bind("ruleSet", trouble.ruleSet())
        .bind("evidence", evidence.put("ongoing", found.ongoing()).toString())
        .bind("foundFrom", found.from())
        .bind("foundTo", found.to())
        .bind("foundNodes", found.nodes().toArray(String[]::new));
  }

  private static Known known(Readable row) {
    return new Known(
        Cells.whole(row, "id"),
        Cells.text(row, "status").equals("suggested"),
        Incidents.particulars(row),
        Set.of(Cells.of(row, "edited", String[].class)),
        Cells.text(row, "rule"),
        Cells.time(row, "found_from"),
        Cells.time(row, "found_to"),
        List.of(Cells.of(row, "found_nodes", String[].class)));
  }
}
