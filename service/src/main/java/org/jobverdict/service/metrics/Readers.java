package org.jobverdict.service.metrics;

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
  private final Sources sources;
  private final MeasuringSettings settings;
  private final Map<String, Topology> topologies = new HashMap<>();

  Readers(Sources sources, MeasuringSettings settings, Environment configuration) {
    this.sources = sources;
    this.settings = settings;
    TopologyCheck.files(configuration)
        .forEach((cluster, file) -> topologies.put(cluster, TopologyCheck.read(cluster, file)));
  }

  /**
   * Empty if the source fails. Each source has a reduction of its own: two that watch the same node
   * must not add up, and one that breaks off must leave nothing behind.
   */
  Mono<RunReader.Result> read(Turn turn, Run run) {
    SeriesSource source = turn.source();
    Topology topology = topologies.get(run.job().cluster());
    return turn.ask(
            () ->
                sources
                    .read(source, run.query())
                    .collect(() -> new RunReader(source.name(), run, topology), RunReader::add)
                    .map(reader -> reader.result(settings.given().shortestStall())))
        .doOnNext(turn::saw);
  }
}
