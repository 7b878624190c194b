package org.jobverdict.console.reports;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.jobs.Places;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * One page of who or what wasted the most.
 *
 * @param by a grouping of the API
 * @param gpus whether it goes by GPU-hours, and not core-hours
 * @param titles of conclusions, by id
 */
public record Ranking(
    String by, boolean gpus, Days days, Items<Row> page, Map<String, String> titles) {
  /** The name is null for the jobs that have no such value. */
  public record Row(
      @Nullable String name,
      long jobs,
      long inefficientJobs,
      long unknownJobs,
      double coreHours,
      double gpuHours,
      double wasteCoreHours,
      double wasteGpuHours,
      @Nullable Long mailsSent,
      @Nullable Instant lastContact) {
    /** Whether anything is known of its waste. */
    public boolean judged() {
      return unknownJobs < jobs;
    }
  }

  /** A conclusion of the active rules. */
  public record Rule(String id, String title) {}

  public static Mono<Ranking> read(
      Visit visit, String by, boolean gpus, Days days, int limit, String cursor) {
    Link route = route(visit, by, gpus, days).with("limit", limit).with("cursor", cursor);
    return visit
        .api()
        .list(route, Row.class)
        .zipWith(titles(visit, by), (page, titles) -> new Ranking(by, gpus, days, page, titles));
  }

  /** Only administrators may read rules; others see the ids. */
  private static Mono<Map<String, String>> titles(Visit visit, String by) {
    return by.equals("conclusion") && visit.admin()
        ? visit
            .api()
            .all(Link.to("/rule-sets/active/rules").with("kind", "conclusion"), Rule.class)
            .distinct(Rule::id)
            .collectMap(Rule::id, Rule::title)
        : Mono.just(Map.of());
  }

  static Link route(Visit visit, String by, boolean gpus, Days days) {
    return days.period(visit.under("/waste"))
        .with("by", by)
        .with("sort", gpus ? "gpu-waste" : "waste");
  }

  /** The rows that wasted anything. */
  public List<Row> wasteful() {
    return page.items().stream()
        .filter(row -> row.wasteCoreHours() + row.wasteGpuHours() > 0)
        .toList();
  }

  /** What a full bar stands for. */
  public double most(boolean ofGpus) {
    return page.items().stream()
        .mapToDouble(row -> ofGpus ? row.wasteGpuHours() : row.wasteCoreHours())
        .max()
        .orElse(0);
  }

  public String label(Row row) {
    String name = row.name();
    return name == null ? "No " + noun() : titles.getOrDefault(name, name);
  }

  public String noun() {
    return by.replaceFirst("^attribute:", "");
  }

  /** Where its jobs are shown; null if no page can. */
  public @Nullable Link link(Visit visit, Row row) {
    String name = row.name();
    if (name == null || by.startsWith("attribute:")) {
      return null;
    }
    return by.equals("user")
        ? Places.user(visit, name)
        : days.period(visit.under("/jobs"))
            .with(by.equals("application") ? "tag" : by, name)
            .with("outcome", "inefficient");
  }
}
