package org.jobverdict.service.slurm;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jobverdict.facts.live.CpuLog;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.SeriesSource;
import org.jobverdict.service.slurm.FollowedRuns.Running;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/** The sampled CPU time of running jobs, as series. A finished job has accounting's instead. */
@Component
class LiveCpu implements SeriesSource {
  private final Map<String, SlurmSettings> settings;
  private final FollowedRuns followed;

  LiveCpu(Environment configuration, FollowedRuns followed) {
    settings = SlurmSettings.of(configuration);
    this.followed = followed;
  }

  @Override
  public String name() {
    return "slurm-cpu";
  }

  @Override
  public boolean serves(String cluster) {
    SlurmSettings own = settings.get(cluster);
    return own != null && own.samplesCpu();
  }

  @Override
  public boolean announcesArrivals() {
    return true;
  }

  @Override
  public boolean whileRunningOnly() {
    return true;
  }

  @Override
  public Flux<Series> read(SeriesQuery query) {
    return followed
        .sampled(query.cluster(), query.rawJobIds())
        .collectList()
        .publishOn(Schedulers.parallel())
        .flatMapIterable(runs -> runs)
        .concatMap(run -> series(run, query))
        .filter(series -> series.size() > 0);
  }

  /** sstat knows only the total, which stands under the first node that is asked for. */
  private static Flux<Series> series(Running run, SeriesQuery query) {
    CpuLog log = requireNonNull(run.cpu());

    return Flux.fromIterable(run.nodes())
        .filter(node -> query.wants(SeriesNames.BUSY_CORES) && query.nodes().contains(node))
        .take(1)
        .map(
            node -> new SeriesKey(node, SeriesNames.BUSY_CORES, SeriesNames.WHOLE_JOB, run.rawId()))
        .map(
            key ->
                log.series(
                    key,
                    query.from().getEpochSecond(),
                    query.to().getEpochSecond(),
                    query.step().toSeconds()));
  }
}
