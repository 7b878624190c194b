package org.jobverdict.service.metrics;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.Suspension;
import org.jobverdict.facts.job.Usage;
import org.jobverdict.facts.series.Reduction;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.service.jobs.Case;
import org.jobverdict.service.jobs.Cases;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Judges running jobs on their last stretch. It asks the sources each time, and stores nothing. */
@Component
public class RecentWindows {
  private final Sources sources;
  private final Readers readers;
  private final Cases cases;
  private final RuleSets ruleSets;
  private final MeasuringSettings settings;
  private final Clock clock;

  RecentWindows(
      Sources sources,
      Readers readers,
      Cases cases,
      RuleSets ruleSets,
      MeasuringSettings settings,
      Clock clock) {
    this.sources = sources;
    this.readers = readers;
    this.cases = cases;
    this.ruleSets = ruleSets;
    this.settings = settings;
    this.clock = clock;
  }

  /**
   * The verdict of the active rules on the window. Empty unless the job is running, with known
   * start and nodes and no long suspension. A source that fails makes it less known, never an
   * error. Call it without the cluster's lock, and for few jobs at a time.
   *
   * @param length null for the configured one
   */
  public Mono<RecentWindow> judge(StoredRun stored, @Nullable Duration length) {
    JobRecord job = stored.job();
    Run run = Run.of(job);
    if (run == null || job.state() == null || !job.state().running()) {
      return Mono.empty();
    }
    Duration wanted = requireNonNullElse(length, settings.given().window());
    if (!MeasuringSettings.isWindow(wanted)) {
      return Mono.error(
          new IllegalArgumentException("a window lasts from 1s to 30d, not " + wanted));
    }
    Run window = run.last(wanted);
    return Mono.fromSupplier(() -> sources.turns(job.cluster()))
        .flatMap(
            turns ->
                Flux.fromIterable(turns)
                    .flatMapSequential(turn -> readers.readWindow(turn, window))
                    .collectList()
                    .delayUntil(results -> sources.report(job.cluster(), turns))
                    .flatMap(
                        results ->
                            judge(window, wanted, results, Turn.failed(turns), clock.instant())));
  }

  /**
   * The window that a finished job would have had after so many seconds of its run. Empty where its
   * series cannot be told from those of others. A source that fails is a 503, and its status stays
   * as it is.
   */
  public Mono<RecentWindow> judgePast(JobRecord finished, long seconds, Duration length) {
    Run whole = Run.of(finished);
    if (whole == null) {
      return Mono.empty();
    }
    JobRecord.Builder then = finished.toBuilder();
    then.state = JobState.RUNNING;
    then.exitCode = null;
    then.start = whole.from();
    then.end = null;
    then.elapsedSeconds = seconds;
    Run window =
        new Run(then.build(), whole.from(), whole.from().plusSeconds(seconds)).last(length);
    return Mono.fromSupplier(() -> sources.turns(finished.cluster()))
        .flatMap(
            turns ->
                Flux.fromIterable(turns)
                    .flatMapSequential(turn -> readers.readWindow(turn, window))
                    .collectList()
                    .flatMap(
                        results -> {
                          List<String> failed = Turn.failed(turns);
                          return failed.isEmpty()
                              ? judge(window, length, results, failed, window.to())
                              : Mono.error(
                                  new Refusal(HttpStatus.SERVICE_UNAVAILABLE, unanswered(failed)));
                        }));
  }

  private static String unanswered(List<String> sources) {
    return "There was no answer from " + String.join(" and ", sources) + ".";
  }

  private Mono<RecentWindow> judge(
      Run window,
      Duration wanted,
      List<RunReader.Result> results,
      List<String> failed,
      Instant now) {
    Map<String, Figure> figures = figures(window, results);
    List<String> lacking = new ArrayList<>();
    long reported = Long.MAX_VALUE;
    for (String name : window.judgedBy()) {
      Reduction.Reach reach = reach(figures.get(name), results);
      if (reach == null) {
        lacking.add(name);
      } else {
        reported = Math.min(reported, reach.until());
      }
    }
    Instant until = lacking.isEmpty() ? Instant.ofEpochSecond(reported) : null;
    return verdict(window, figures.values())
        .map(
            verdict ->
                new RecentWindow(
                    window.from(),
                    window.to(),
                    window.seconds() == wanted.toSeconds(),
                    until,
                    doubt(window.job(), failed, lacking, until, wanted, now),
                    MetricView.of(verdict.facts(), figures),
                    verdict));
  }

  /** Half of a window is not enough, as it is of a run: the other half may be the newer. */
  private Map<String, Figure> figures(Run window, List<RunReader.Result> results) {
    List<Figure> all = new ArrayList<>();
    for (RunReader.Result result : results) {
      Reading reading = result.reading();
      // Up to a step at either end of the window has no sample.
      double edges = Math.min(2.0 * reading.stepSeconds(), window.seconds() / 4.0);
      double needed = window.seconds() * settings.given().windowCoveragePercent() / 100.0 - edges;
      List<String> judgedBy = window.judgedBy();
      for (Metric metric : reading.metrics()) {
        double covered = metric.coverage() * window.seconds();
        if (judgedBy.contains(metric.name())) {
          Reduction.Reach reach = result.reach().get(metric.name());
          covered = reach == null ? 0 : Math.min(covered, reach.seconds());
        }
        all.add(new Figure(metric, reading, covered < needed));
      }
    }
    return Figure.best(all);
  }

  private static Reduction.@Nullable Reach reach(
      @Nullable Figure figure, List<RunReader.Result> results) {
    if (figure == null || !figure.usable()) {
      return null;
    }
    return results.stream()
        .filter(result -> result.reading().source().equals(figure.reading().source()))
        .findFirst()
        .orElseThrow()
        .reach()
        .get(figure.metric().name());
  }

  private @Nullable String doubt(
      JobRecord job,
      List<String> failed,
      List<String> lacking,
      @Nullable Instant until,
      Duration wanted,
      Instant now) {
    long paused = Suspension.seconds(job);
    if (paused > 0) {
      return "The job was suspended for " + paused + " s, which may lie in the window.";
    }
    if (!failed.isEmpty()) {
      return unanswered(failed);
    }
    if (until == null) {
      return "Not every node has reported "
          + String.join(" and ", lacking)
          + " for enough of the window.";
    }
    Duration oldest = ObjectUtils.min(settings.given().freshFor(), wanted);
    return until.plus(oldest).isBefore(now)
        ? "Nothing is known of the job since " + until + "."
        : null;
  }

  private Mono<Verdict> verdict(Run window, Collection<Figure> figures) {
    JobRecord.Builder placed = window.job().toBuilder();
    placed.start = window.from();
    placed.elapsedSeconds = window.seconds();
    JobRecord job = placed.build();
    return cases
        .maker(job.cluster(), List.of(job))
        .zipWhen(maker -> ruleSets.active())
        .publishOn(Schedulers.parallel())
        .map(
            both -> {
              Case around = both.getT1().apply(job);
              // Totals of the whole run would hide an idle window, or stand in for an unmeasured
              // one.
              JobRecord.Builder bare = around.job().toBuilder();
              bare.usage = Usage.NONE;
              bare.metrics = List.of();
              return new Case(Figure.addTo(bare.build(), figures), around.circumstances())
                  .judge(both.getT2());
            });
  }
}
