package org.jobverdict.service.suggestions;

import static org.jobverdict.service.jobs.EndingListener.LAUNCH_ERROR;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.service.database.Cells;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads the endings of stored jobs. Periods include both ends. */
@Component
class Endings {

  private static final String ENDED =
      " from job where cluster = :cluster and listed_at between :from and :to and ended_at is not null";

  private final DatabaseClient database;

  Endings(DatabaseClient database) {
    this.database = database;
  }

  /** The ids of the conclusions that count as launch errors. */
  static Set<String> launchErrors(RuleSet rules) {
    return rules.rules().stream()
        .filter(
            rule ->
                rule.action() instanceof Action.Conclude conclude
                    && LAUNCH_ERROR.equals(conclude.category()))
        .map(Rule::id)
        .collect(Collectors.toSet());
  }

  Mono<Boolean> exceed(int count, String cluster, Instant from, Instant to) {
    return between(
            "select exists (select" + ENDED + " offset " + count + ") as more", cluster, from, to)
        .map(row -> Cells.flag(row, "more"))
        .one();
  }

  /** Oldest first. */
  Flux<JobEnding> of(String cluster, Instant from, Instant to, RuleSet rules) {
    return Flux.defer(
        () -> {
          Map<String, String> words = new HashMap<>();
          return between(
                  "select id, user_name, partition, nodes, "
                      + Cells.micros("ended_at")
                      + " as micros, state,"
                      + " category is not distinct from :category or conclusions && cast(:ids as text[]) as launch_error"
                      + ENDED
                      + " order by listed_at, id, run",
                  cluster,
                  from,
                  to)
              .bind("category", LAUNCH_ERROR)
              .bind("ids", launchErrors(rules).toArray(String[]::new))
              .map(row -> ending(row, words))
              .all();
        });
  }

  private DatabaseClient.GenericExecuteSpec between(
      String sql, String cluster, Instant from, Instant to) {
    return database.sql(sql).bind("cluster", cluster).bind("from", from).bind("to", to);
  }

  /** Days of jobs are held at once, so equal names share one string. */
  private static JobEnding ending(Readable row, Map<String, String> words) {
    String[] nodes = Cells.of(row, "nodes", String[].class);
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = words.computeIfAbsent(nodes[i], word -> word);
    }
    return new JobEnding(
        Cells.text(row, "id"),
        shared(row.get("user_name", String.class), words),
        shared(row.get("partition", String.class), words),
        List.of(nodes),
        Cells.ofMicros(Cells.whole(row, "micros")),
        shared(row.get("state", String.class), words),
        Cells.flag(row, "launch_error"));
  }

  private static @Nullable String shared(@Nullable String text, Map<String, String> words) {
    return text == null ? null : words.computeIfAbsent(text, word -> word);
  }
}
