package org.jobverdict.console.overview;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import org.jobverdict.console.frame.Api;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.reports.Days;
import org.jobverdict.console.reports.Ranking;
import org.jobverdict.facts.sacct.SacctColumns;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import reactor.core.publisher.Mono;

/** A cluster at a glance. */
@Controller
public class OverviewPages {
  public static final String SACCT =
      "SLURM_TIME_FORMAT=%s sacct -a -P --duplicates --noconvert -S now-30days --format="
          + String.join(",", SacctColumns.BEST)
          + " > jobs.psv";

  private static final int RANKED = 6;
  private static final int LISTED = 4;

  /** An incident that awaits a decision. */
  public record Suggestion(long id, String title, Instant from, List<String> nodes) {}

  /** An open one. */
  public record Dispute(String job, @Nullable Instant submit, String author, String comment) {}

  /** The health of one source. */
  public record Source(
      String source,
      String state,
      @Nullable Instant lastSuccess,
      @Nullable Long lagSeconds,
      @Nullable String error) {
    public String tone() {
      return switch (state) {
        case "ok" -> "good";
        case "waiting" -> "muted";
        default -> "bad";
      };
    }

    public String icon() {
      return switch (state) {
        case "ok" -> "check-circle-fill";
        case "waiting" -> "hourglass";
        default -> "exclamation-octagon-fill";
      };
    }
  }

  /** The cluster's breaker. */
  public record Breaker(boolean open, @Nullable String cause) {}

  /** The present, which a cluster has even before any job has ended. */
  public record Now(
      Troubled troubled,
      Items<Suggestion> suggestions,
      Items<Dispute> disputes,
      List<Source> sources,
      Breaker breaker) {}

  /** The finished jobs. */
  public record Past(Months months, Ranking conclusions, Ranking users) {}

  /** The past is null until a job has ended, and the present too while there is no cluster. */
  public record Overview(@Nullable Past past, @Nullable Now now) implements Page {
    @Override
    public String template() {
      return "overview/overview.jte";
    }
  }

  @GetMapping("/")
  ResponseEntity<String> home(Visit visit) {
    return visit.cluster() == null
        ? visit.show(new Overview(null, null))
        : visit.redirect(visit.under(visit.staff() ? "" : "/jobs"));
  }

  @GetMapping("/clusters/{cluster}")
  Mono<ResponseEntity<String>> overview(Visit visit) {
    if (!visit.staff()) {
      return Mono.just(visit.redirect(visit.under("/jobs")));
    }
    return past(visit)
        .singleOptional()
        .zipWith(now(visit), (past, now) -> visit.show(new Overview(past.orElse(null), now)));
  }

  private static Mono<Past> past(Visit visit) {
    boolean gpus = visit.query("sort").equals("gpu-waste");
    return visit
        .api()
        .all(visit.under("/stats"), Months.Month.class)
        .collectList()
        .filter(rows -> !rows.isEmpty())
        .flatMap(
            rows -> {
              Days days = Days.recent(visit, rows.stream().map(Months.Month::month).toList());
              return Ranking.read(visit, "conclusion", gpus, days, RANKED, "")
                  .zipWith(
                      Ranking.read(visit, "user", gpus, days, RANKED, ""),
                      (conclusions, users) -> new Past(new Months(rows, days), conclusions, users));
            });
  }

  private static Mono<Now> now(Visit visit) {
    Api api = visit.api();
    return Mono.zip(
            Troubled.read(visit),
            api.list(
                visit.under("/incidents").with("status", "suggested").with("limit", LISTED),
                Suggestion.class),
            api.list(
                visit.under("/disputes").with("status", "open").with("limit", LISTED),
                Dispute.class),
            api.all(
                    Link.to("/sources").with("cluster", requireNonNull(visit.cluster()).name()),
                    Source.class)
                .collectList(),
            api.get(visit.under("/breaker"), Breaker.class))
        .map(all -> new Now(all.getT1(), all.getT2(), all.getT3(), all.getT4(), all.getT5()));
  }
}
