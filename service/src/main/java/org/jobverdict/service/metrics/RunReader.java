package org.jobverdict.service.metrics;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jobverdict.facts.series.Reduction;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.facts.series.Topology;
import org.jobverdict.service.series.SeriesSource;
import org.jspecify.annotations.Nullable;

/** Takes one source's series of one run. Not thread-safe. */
final class RunReader {
  /** The series that tell whether a job works. */
  private static final Set<String> OF_USE =
      Set.of(SeriesNames.CPU, SeriesNames.CPU_IDLE, SeriesNames.BUSY_CORES, SeriesNames.GPU);

  private final SeriesSource source;
  private final Run run;
  private final Reduction reduction;
  private final Map<String, Long> seen = new TreeMap<>();
  private int stepSeconds = 1;
  private long lastSecond;
  private volatile @Nullable SeriesKey absurd;

  /**
   * What the series showed.
   *
   * @param reach how far the worst node reported, for each metric that the run is judged by and
   *     that every node has
   * @param nonsense a sentence about values that cannot be true, which were left out
   */
  record Result(
      Reading reading,
      Stalls.Found stalls,
      Map<String, Reduction.Reach> reach,
      @Nullable String nonsense) {
    Result withStallsOf(Result recent) {
      return new Result(
          reading,
          new Stalls.Found(stalls.stepSeconds(), stalls.stretches(), recent.stalls.stretches()),
          reach,
          nonsense);
    }

    /** With no more reach than a finer look at the last stretch, which began at that second. */
    Result withEndOf(Result recent, long from) {
      Map<String, Reduction.Reach> exact = new HashMap<>();
      reach.forEach(
          (name, coarse) -> {
            Reduction.Reach fine = recent.reach.get(name);
            long until = Math.min(coarse.until(), fine == null ? from : fine.until());
            exact.put(name, new Reduction.Reach(until, coarse.seconds()));
          });
      return new Result(reading, stalls, exact, nonsense);
    }
  }

  RunReader(SeriesSource source, Run run, @Nullable Topology topology) {
    this.source = source;
    this.run = run;
    reduction = Reduction.of(run.job(), run.from(), run.to(), topology);
  }

  /** Notes a series that the source itself did not believe. Any thread may call this. */
  void leftOut(SeriesKey key) {
    absurd = key;
  }

  void add(Series series) {
    // Each step holds its samples back, so an idle batch script may be all that has reported yet.
    SeriesKey key = series.key();
    if (!run.finished() && key.ofTask() && key.name().equals(SeriesNames.BUSY_CORES)) {
      return;
    }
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
    Map<String, Reduction.Reach> reach = new HashMap<>();
    run.judgedBy().forEach(name -> reach.computeIfAbsent(name, reduction::reach));
    String nonsense =
        Stream.concat(reduction.unbelievable().stream(), Stream.ofNullable(absurd))
            .findFirst()
            .map(
                key ->
                    "It gave values of %s on %s that cannot be true; check their unit."
                        .formatted(key.name(), key.node()))
            .orElse(null);
    return new Result(
        new Reading(
            source.name(),
            source.whileRunningOnly(),
            run.basis(),
            run.seconds(),
            stepSeconds,
            lastSecond,
            seen,
            reduction.metrics()),
        new Stalls.Found(exactness, stalls, List.of()),
        reach,
        nonsense);
  }
}
