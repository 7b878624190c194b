package org.jobverdict.service.metrics;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jobverdict.facts.series.Topology;
import org.jobverdict.service.series.SeriesSource;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Asks a source for the series of a run, and reduces them. */
@Component
class Readers {
  private static final Duration FINE_STEP = Duration.ofMinutes(1);

  private final Sources sources;
  private final MeasuringSettings settings;
  private final Map<String, Topology> topologies = new HashMap<>();

  Readers(Sources sources, MeasuringSettings settings, Environment configuration) {
    this.sources = sources;
    this.settings = settings;
    TopologyCheck.files(configuration)
        .forEach((cluster, file) -> topologies.put(cluster, TopologyCheck.read(cluster, file)));
  }

  /** A long run is read too coarsely to tell when it stalled, so its last stretch is read again. */
  Mono<RunReader.Result> readWhole(Turn turn, Run run) {
    if (run.finished() || run.step().compareTo(FINE_STEP) <= 0) {
      return read(turn, run);
    }
    Duration stretch = settings.interval().plus(settings.given().shortestStall()).multipliedBy(3);
    return read(turn, run)
        .zipWhen(whole -> read(turn, run.last(stretch)), RunReader.Result::withStallsOf);
  }

  /** A coarse point does not tell when its samples stopped, so the last stretch is read again. */
  Mono<RunReader.Result> readWindow(Turn turn, Run window) {
    if (window.step().compareTo(FINE_STEP) <= 0) {
      return read(turn, window);
    }
    Run end = window.last(settings.given().freshFor().multipliedBy(2));
    return read(turn, window)
        .zipWhen(
            whole -> read(turn, end),
            (whole, recent) -> whole.withEndOf(recent, end.from().getEpochSecond()));
  }

  /**
   * Empty if the source fails. Each source has a reduction of its own: two that watch the same node
   * must not add up, and one that breaks off must leave nothing behind.
   */
  Mono<RunReader.Result> read(Turn turn, Run run) {
    SeriesSource source = turn.source();
    Topology topology = topologies.get(run.job().cluster());
    return turn.ask(
            () -> {
              RunReader reader = new RunReader(source, run, topology);
              return sources
                  .read(source, run.query(), reader::leftOut)
                  .doOnNext(reader::add)
                  .then(Mono.fromSupplier(() -> reader.result(settings.given().shortestStall())));
            })
        .doOnNext(turn::saw);
  }
}
