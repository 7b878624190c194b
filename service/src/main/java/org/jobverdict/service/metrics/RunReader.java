package org.jobverdict.service.metrics;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jobverdict.facts.series.Reduction;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.facts.series.Topology;
import org.jspecify.annotations.Nullable;

/** Takes one source's series of one run. Not thread-safe. */
final class RunReader {
  /** The series that tell whether a job works. */
  private static final Set<String> OF_USE =
      Set.of(SeriesNames.CPU, SeriesNames.CPU_IDLE, SeriesNames.BUSY_CORES, SeriesNames.GPU);

  private final String source;
  private final Run run;
  private final Reduction reduction;
  private final Map<String, Long> seen = new TreeMap<>();
  private int stepSeconds = 1;
  private long lastSecond;

  record Result(Reading reading, Stalls.Found stalls) {}

  RunReader(String source, Run run, @Nullable Topology topology) {
    this.source = source;
    this.run = run;
    reduction = Reduction.of(run.job(), run.from(), run.to(), topology);
  }

  void add(Series series) {
    reduction.add(series);
    long from = run.from().getEpochSecond();
    long to = run.to().getEpochSecond();
    long covered = 0;
    for (int i = 0; i < series.size(); i++) {
      long end = Math.min(to, series.until(i));
      long seconds = end - Math.max(from, series.second(i));
      if (seconds > 0) {
        covered += seconds;
        lastSecond = Math.max(lastSecond, end);
      }
    }
    if (covered > 0) {
      seen.merge(series.key().name(), covered, Long::sum);
      if (OF_USE.contains(series.key().name())) {
        stepSeconds = Math.max(stepSeconds, series.stepSeconds());
      }
    }
  }

  Result result(Duration shortestStall) {
    int exactness = Math.max(stepSeconds, (int) run.step().toSeconds());
    List<Stalls.Stretch> stalls =
        reduction.stalls(shortestStall).stream()
            .map(stall -> new Stalls.Stretch(stall.from(), stall.to(), exactness))
            .toList();
    return new Result(
        new Reading(
            source, run.basis(), run.seconds(), stepSeconds, lastSecond, seen, reduction.metrics()),
        new Stalls.Found(exactness, stalls));
  }
}
