package org.jobverdict.console.reports;

import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Navigation;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import reactor.core.publisher.Mono;

/** Each report has its choices in the address, and a CSV of the same choices. */
@Controller
public class ReportPages {
  private static final int ROWS = 50;
  private static final List<String> GROUPINGS =
      List.of("user", "account", "partition", "application", "conclusion");

  /** A month that has jobs. */
  public record Month(YearMonth month) {}

  /** It has a report and its route, or else an error. */
  public record QueuePage(
      Days days, @Nullable Queue report, @Nullable Link route, @Nullable String error)
      implements Page {
    @Override
    public String template() {
      return "reports/queue.jte";
    }
  }

  /** It has a ranking and its route, or else an error. */
  public record RankingPage(
      Days days, @Nullable Ranking ranking, @Nullable Link route, @Nullable String error)
      implements Page {
    @Override
    public String template() {
      return "reports/rankings.jte";
    }

    /** An attribute can be named in the address, and is then a choice too. */
    public List<String> groupings() {
      return ranking == null || GROUPINGS.contains(ranking.by())
          ? GROUPINGS
          : Stream.concat(GROUPINGS.stream(), Stream.of(ranking.by())).toList();
    }
  }

  public static List<Navigation.Entry> tabs(Visit visit) {
    return List.of(
        new Navigation.Entry(
            "Queue", "hourglass-split", visit.passing(visit.under("/reports"), "first", "last")),
        new Navigation.Entry(
            "Rankings",
            "sort-down",
            visit.passing(visit.under("/reports/rankings"), "first", "last")));
  }

  @GetMapping("/clusters/{cluster}/reports")
  Mono<ResponseEntity<String>> queue(Visit visit) {
    return report(
        visit,
        days -> {
          // Unfinished jobs count until the end of the period, so that must not lie ahead.
          if (days.first().atStartOfDay(visit.zone()).toInstant().isAfter(visit.now())) {
            throw Refusal.badRequest("The first day has not come yet.");
          }
          Link route =
              visit.passing(
                  visit
                      .under("/queue-report")
                      .with("from", days.first())
                      .with(
                          "to",
                          ObjectUtils.min(
                              days.end(visit), visit.now().truncatedTo(ChronoUnit.SECONDS)))
                      .with("step", step(days)),
                  "cores");
          return visit
              .api()
              .get(route, Queue.class)
              .map(report -> new QueuePage(days, report, route, null));
        },
        (days, error) -> new QueuePage(days, null, null, error));
  }

  /** Some hundreds of points, whatever the period. */
  private static String step(Days days) {
    long count = days.count();
    if (count <= 21) {
      return count <= 3 ? "PT10M" : "PT1H";
    }
    return count <= 92 ? "PT3H" : count <= 1100 ? "P1D" : "P1M";
  }

  @GetMapping("/clusters/{cluster}/reports/rankings")
  Mono<ResponseEntity<String>> rankings(Visit visit) {
    String by = visit.query("by").isEmpty() ? "user" : visit.query("by");
    String sort = visit.query("sort");
    boolean gpus = sort.equals("gpu-waste");
    return report(
        visit,
        days -> {
          if (!gpus && !List.of("", "waste").contains(sort)) {
            throw Refusal.badRequest("sort must be waste or gpu-waste.");
          }
          return Ranking.read(visit, by, gpus, days, ROWS, visit.query("cursor"))
              .map(
                  ranking ->
                      new RankingPage(days, ranking, Ranking.route(visit, by, gpus, days), null));
        },
        (days, error) -> new RankingPage(days, null, null, error));
  }

  private static Mono<ResponseEntity<String>> report(
      Visit visit, Function<Days, Mono<Page>> report, BiFunction<Days, String, Page> refused) {
    return visit
        .api()
        .all(visit.under("/stats"), Month.class)
        .map(Month::month)
        .collectList()
        .map(months -> Days.recent(visit, months))
        .flatMap(
            usual ->
                visit.orAgain(
                    Mono.defer(() -> report.apply(usual.chosen(visit))).map(visit::show),
                    refusal ->
                        Mono.just(refused.apply(usual, String.valueOf(refusal.getMessage())))));
  }
}
