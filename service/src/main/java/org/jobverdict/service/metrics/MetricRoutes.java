package org.jobverdict.service.metrics;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;
import static org.jobverdict.service.access.Role.USER;

import com.fasterxml.jackson.annotation.JsonRawValue;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.rules.verdict.VerdictJson;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.Cases;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}")
@Tag(name = "Jobs")
class MetricRoutes {
  private static final String WINDOW = "length " + StoredRuns.SUBMIT;
  private static final String SERIES =
      Chart.PARAMETERS + " " + Period.PARAMETERS + " " + StoredRuns.SUBMIT;

  /** A page of charts asks for several at once. */
  private static final int WAITING_FOR_EACH_PLACE = 4;

  private final Clusters clusters;
  private final StoredRuns runs;
  private final Cases cases;
  private final Measurements measurements;
  private final DueRuns due;
  private final RecentWindows windows;
  private final Charts charts;
  private final MeasuringSettings settings;
  private final Semaphore places;

  /**
   * A job's metrics.
   *
   * @param measuredAt when series were last asked for; null if never
   * @param due whether they are to be asked for again
   */
  record JobMetrics(@Nullable Instant measuredAt, boolean due, List<MetricView> metrics) {}

  /** A {@link RecentWindow} as the API gives it. */
  record WindowView(
      Instant from,
      Instant to,
      boolean whole,
      @Nullable Instant measuredUntil,
      boolean fresh,
      @Nullable String doubt,
      List<MetricView> metrics,
      @JsonRawValue @Schema(ref = "Verdict") String verdict) {
    static WindowView of(RecentWindow window) {
      return new WindowView(
          window.from(),
          window.to(),
          window.whole(),
          window.measuredUntil(),
          window.fresh(),
          window.doubt(),
          window.metrics(),
          VerdictJson.line(window.verdict()));
    }
  }

  record MarkedRuns(long due) {}

  MetricRoutes(
      Clusters clusters,
      StoredRuns runs,
      Cases cases,
      Measurements measurements,
      DueRuns due,
      RecentWindows windows,
      Charts charts,
      MeasuringSettings settings) {
    this.clusters = clusters;
    this.runs = runs;
    this.cases = cases;
    this.measurements = measurements;
    this.due = due;
    this.windows = windows;
    this.charts = charts;
    this.settings = settings;
    places = new Semaphore(WAITING_FOR_EACH_PLACE * settings.given().concurrency());
  }

  @GetMapping("/jobs/{id}/metrics")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "The job's reduced metrics, each with its source and coverage")
  @Parameters(StoredRuns.SUBMIT)
  Mono<JobMetrics> metrics(
      @PathVariable String cluster,
      @PathVariable String id,
      Caller caller,
      ServerHttpRequest request) {
    return runs.requested(caller, cluster, id, Query.of(request, StoredRuns.SUBMIT))
        .flatMap(
            stored -> {
              Run run = Run.of(stored.job());
              Mono<JobFacts> facts =
                  cases.of(cluster, stored).map(found -> JobFacts.of(found.job()));
              return run == null
                  ? facts.map(found -> new JobMetrics(null, false, MetricView.of(found, Map.of())))
                  : due.isDue(cluster, run.key()).flatMap(isDue -> metrics(run, isDue, facts));
            });
  }

  @GetMapping("/jobs/{id}/window")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "The verdict on the last stretch of a running job")
  @Parameters(WINDOW)
  Mono<WindowView> window(
      @PathVariable String cluster,
      @PathVariable String id,
      Caller caller,
      ServerHttpRequest request) {
    Query query = Query.of(request, WINDOW);
    Duration length = length(query.text("length"));
    return runs.requested(caller, cluster, id, query)
        .flatMap(stored -> admitted(() -> windows.judge(stored, length)))
        .map(WindowView::of)
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.conflict(
                        "Only a running job whose start and nodes are known, and that was not"
                            + " suspended for long, has a recent window.")));
  }

  @GetMapping("/jobs/{id}/series")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "The job's own series of one metric, by node, core or GPU")
  @Parameters(SERIES)
  Mono<Charts.Page> series(
      @PathVariable String cluster,
      @PathVariable String id,
      Caller caller,
      ServerHttpRequest request) {
    Query query = Query.of(request, SERIES);
    Chart chart = Chart.of(query);
    return runs.requested(caller, cluster, id, query)
        .zipWhen(stored -> clusters.require(cluster).map(found -> Period.of(query, found.zone())))
        .flatMap(both -> admitted(() -> charts.draw(both.getT1().job(), both.getT2(), chart)));
  }

  @PostMapping("/measurements")
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Operation(summary = "Measures the jobs of a period again, and the running ones")
  @Parameters(Period.PARAMETERS)
  Mono<MarkedRuns> again(@PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, Period.PARAMETERS);
    return clusters
        .locked(cluster, found -> due.mark(cluster, Period.of(query, found.zone())))
        .switchIfEmpty(Mono.error(() -> Refusal.conflict("This cluster has no series.")))
        .map(MarkedRuns::new);
  }

  /** Read after whether it is due, so that "not due" never comes with older figures. */
  private Mono<JobMetrics> metrics(Run run, boolean isDue, Mono<JobFacts> facts) {
    return measurements
        .of(run.job().cluster(), List.of(run.key()))
        .zipWhen(stored -> facts)
        .map(
            both -> {
              Measurement found = both.getT1().get(run.key());
              Map<String, Figure> figures =
                  found == null
                      ? Map.of()
                      : Figure.best(found.readings(), run, settings.staleAfter());
              return new JobMetrics(
                  found == null ? null : found.measuredAt(),
                  isDue,
                  MetricView.of(both.getT2(), figures));
            });
  }

  private <T> Mono<T> admitted(Supplier<Mono<T>> work) {
    return places.tryAcquire()
        ? Mono.defer(work).doFinally(signal -> places.release())
        : Mono.error(Refusal.busy("Too many series are being read; try again shortly."));
  }

  private static @Nullable Duration length(@Nullable String text) {
    if (text == null) {
      return null;
    }
    String complaint = "is not a time from 1s to 30d, such as 90m or PT2H";
    try {
      Duration length =
          DurationStyle.detectAndParse(text.strip().toLowerCase(Locale.ROOT), ChronoUnit.SECONDS);
      if (MeasuringSettings.isWindow(length)) {
        return length;
      }
    } catch (IllegalArgumentException e) {
      throw Query.bad("length", text, complaint);
    }
    throw Query.bad("length", text, complaint);
  }
}
