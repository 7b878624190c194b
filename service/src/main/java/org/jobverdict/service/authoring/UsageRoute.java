package org.jobverdict.service.authoring;

import io.r2dbc.spi.Readable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.clusters.Scope;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.stats.Pieces;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** How often each active rule stands in the stored verdicts, and how often users objected to it. */
@RestController
@Tag(name = "Rules")
class UsageRoute {
  private static final String PARAMETERS = Scope.PARAMETERS + " " + Listing.PARAMETERS;
  private static final String PERIOD = "period";
  private static final String IN_SCOPE =
      "cluster in (select name from cluster where :cluster in ('', name))";
  private static final String OF_JOBS =
      """
      select rule, 1, (rule is not distinct from conclusion)::int, 0, 0
      from job, unnest(conclusions || tags || excuse || array(select jsonb_object_keys(indicators))) rule
      where %s and %s and rule is not null
      union all
      """;
  private static final String COUNTS =
      """
      select rule, matched, main, 0 as disputed, 0 as accepted from rule_stat where %s and %s
      union all
      %s
      select conclusion, 0, 0, count(*), count(*) filter (where status = 'accepted') from dispute
      where :cluster in ('', cluster) and created >= :start and created < :end
      group by conclusion
      union all
      select rule, count(*), 0, count(*) filter (where status in ('dismissed', 'deleted')), 0 from incident
      where :cluster in ('', cluster) and found_from >= :start and found_from < :end
      group by rule
      """
          .formatted(
              IN_SCOPE,
              Pieces.wholeDays(PERIOD),
              Pieces.oddHours(PERIOD)
                  .map(hours -> OF_JOBS.formatted(IN_SCOPE, hours))
                  .collect(Collectors.joining()));

  private final DatabaseClient database;
  private final RuleSets ruleSets;
  private final Clusters clusters;
  private final Listing<RuleUsage> listing;

  /**
   * {@code main} counts the jobs whose main conclusion it is. A cluster rule counts its
   * suggestions, and as {@code disputed} those that were dismissed or deleted.
   */
  record RuleUsage(
      String id,
      String kind,
      String title,
      long matched,
      long main,
      long disputed,
      long accepted) {}

  private record Counts(String id, long matched, long main, long disputed, long accepted) {}

  UsageRoute(DatabaseClient database, RuleSets ruleSets, Clusters clusters, JsonMapper json) {
    this.database = database;
    this.ruleSets = ruleSets;
    this.clusters = clusters;
    this.listing = RecordListings.of(json, RuleUsage.class);
  }

  @GetMapping("/api/v1/rule-usage")
  @Operation(summary = "How often each rule matched, and was disputed")
  @Parameters(PARAMETERS)
  @Answers(RuleUsage.class)
  Mono<ResponseEntity<Flux<byte[]>>> usage(ServerHttpRequest request) {
    Query query = Query.of(request, PARAMETERS);
    return Scope.of(query, clusters)
        .flatMap(this::counts)
        .zipWhen(counts -> ruleSets.active(), UsageRoute::byRule)
        .flatMap(usage -> listing.answer(request, query, usage));
  }

  private Mono<Map<String, Counts>> counts(Scope scope) {
    return database
        .sql(
            "select rule, sum(matched), sum(main), sum(disputed), sum(accepted) from ("
                + COUNTS
                + ") counts group by rule")
        .bind("cluster", Objects.requireNonNullElse(scope.cluster(), ""))
        .bindValues(Pieces.ofDays(PERIOD, scope.period()))
        .bind("start", scope.period().start())
        .bind("end", scope.period().end())
        .map(
            row ->
                new Counts(
                    Cells.of(row, 0, String.class),
                    count(row, 1),
                    count(row, 2),
                    count(row, 3),
                    count(row, 4)))
        .all()
        .collectMap(Counts::id);
  }

  private static List<RuleUsage> byRule(Map<String, Counts> counts, RuleSet rules) {
    List<RuleUsage> usage = new ArrayList<>();
    for (Rule rule : rules.rules()) {
      Counts its = counts.getOrDefault(rule.id(), new Counts(rule.id(), 0, 0, 0, 0));
      if (rule.overrides() == null) {
        usage.add(
            new RuleUsage(
                rule.id(),
                rule.kind().name().toLowerCase(Locale.ROOT),
                rule.title(),
                its.matched(),
                its.main(),
                its.disputed(),
                its.accepted()));
      }
    }
    return usage;
  }

  private static long count(Readable row, int index) {
    return Cells.of(row, index, Long.class);
  }
}
