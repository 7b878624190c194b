package org.jobverdict.service.suggestions;

import io.r2dbc.spi.Readable;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import org.jobverdict.rules.verdict.Suggestion;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** The table of findings. Whoever writes it holds the cluster's lock. */
@Component
class Findings {
  private static final JsonMapper JSON = JsonMapper.shared();

  /** Follows each finding through the days, by the terms of {@link Finding#goesOnAs}. */
  private static final String CHAINS =
      """
      with recursive chain as (
        select id from finding where cluster = :cluster and day between :first and :last
        union
        select other.id from chain join finding link using (id)
          join finding other on other.cluster = :cluster and other.day in (link.day - 1, link.day + 1) and other.rule = link.rule,
          lateral (select cast(greatest(link.day, other.day) as timestamp) at time zone 'UTC' as midnight) turn
        where greatest(link.began, other.began) < midnight and least(link.ended, other.ended) >= midnight
          and greatest(link.began, other.began) <= least(link.last_began, other.last_began)
          and (cardinality(link.nodes) = 0 or cardinality(other.nodes) = 0
            or exists (select unnest(link.nodes) intersect select unnest(other.nodes))))
      select * from finding where id in (select id from chain)
      """;

  private final DatabaseClient database;

  Findings(DatabaseClient database) {
    this.database = database;
  }

  Mono<List<Finding>> between(String cluster, LocalDate first, LocalDate last) {
    return select(
        "select * from finding where cluster = :cluster and day between :first and :last",
        cluster,
        first,
        last);
  }

  /** Those of these days, and of every other day that the same troubles reach. */
  Mono<List<Finding>> chainsThrough(String cluster, LocalDate first, LocalDate last) {
    return select(CHAINS, cluster, first, last);
  }

  Mono<Void> replace(String cluster, Collection<LocalDate> days, Collection<Finding> findings) {
    return database
        .sql("delete from finding where cluster = :cluster and day = any(:days)")
        .bind("cluster", cluster)
        .bind("days", days.toArray(LocalDate[]::new))
        .then()
        .thenMany(Flux.fromIterable(findings).concatMap(finding -> insert(cluster, finding)))
        .then();
  }

  private Mono<Void> insert(String cluster, Finding finding) {
    Suggestion seen = finding.seen();
    return database
        .sql(
            """
            insert into finding (cluster, day, rule, rule_set, reason, severity, title, began, last_began, ended, ongoing, nodes, evidence)
            values (:cluster, :day, :rule, :ruleSet, :reason, :severity, :title, :from, :lastBegan, :to, :ongoing, :nodes, :evidence)
            """)
        .bind("cluster", cluster)
        .bind("day", finding.day())
        .bind("rule", seen.rule())
        .bind("ruleSet", finding.ruleSet())
        .bind("reason", seen.reason())
        .bind("severity", seen.severity())
        .bind("title", seen.title())
        .bind("from", seen.from())
        .bind("lastBegan", seen.lastBegan())
        .bind("to", seen.to())
        .bind("ongoing", seen.ongoing())
        .bind("nodes", seen.nodes().toArray(String[]::new))
        .bind("evidence", JSON.writeValueAsString(seen.evidence()))
        .then();
  }

  private Mono<List<Finding>> select(String sql, String cluster, LocalDate first, LocalDate last) {
    return database
        .sql(sql)
        .bind("cluster", cluster)
        .bind("first", first)
        .bind("last", last)
        .map(Findings::finding)
        .all()
        .collectList();
  }

  private static Finding finding(Readable row) {
    return new Finding(
        Cells.of(row, "day", LocalDate.class),
        Cells.text(row, "rule_set"),
        new Suggestion(
            Cells.text(row, "rule"),
            Cells.text(row, "reason"),
            Cells.text(row, "severity"),
            Cells.text(row, "title"),
            Cells.time(row, "began"),
            Cells.time(row, "last_began"),
            Cells.time(row, "ended"),
            Cells.flag(row, "ongoing"),
            List.of(Cells.of(row, "nodes", String[].class)),
            JSON.readValue(Cells.text(row, "evidence"), Suggestion.Evidence.class)));
  }
}
