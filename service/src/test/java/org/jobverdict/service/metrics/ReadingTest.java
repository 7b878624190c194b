package org.jobverdict.service.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.metrics.HeldSeries.cores;
import static org.jobverdict.service.metrics.HeldSeries.series;
import static org.jobverdict.service.metrics.Site.PAST;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.SeriesSource;
import org.junit.jupiter.api.Test;

class ReadingTest {
  private static final Duration STALE_AFTER = Duration.ofMinutes(15);

  @Test
  void noSequenceOfExpiringOrThinnedSeriesChangesWhatWasMeasured() {
    Random random = new Random(6);
    Run run = run(JobState.COMPLETED, 3600);
    List<Reading> first =
        read(run, cores("a", PAST, 3600, second -> second / 40.0)).addTo(List.of());
    List<Reading> stored = first;
    for (int round = 0; round < 100; round++) {
      long gone = 60L * random.nextInt(61);
      Series.Builder thin = Series.builder(new SeriesKey("a", "cpu", "", ""), 600);
      LongStream.range(0, 6)
          .filter(i -> 600 * i >= gone)
          .forEach(i -> thin.add(PAST.getEpochSecond() + 600 * i, 3));
      Series[] left =
          random.nextBoolean()
              ? cores("a", PAST.plusSeconds(gone + 60), 3540 - gone, second -> 3)
              : new Series[] {thin.build()};
      stored = read(run, left).addTo(stored);

      assertThat(Figure.best(stored, run, STALE_AFTER).get("cpu").reading())
          .isEqualTo(first.get(0));
    }
  }

  @Test
  void lateSeriesAddToMetricsWhoseOwnSeriesHaveExpired() {
    Run run = run(JobState.COMPLETED, 3600);
    List<Reading> stored = read(run, cores("a", PAST, 3600, second -> 50)).addTo(List.of());

    stored = read(run, series("a", "memory", "", PAST, 3600, second -> 1e9)).addTo(stored);

    assertThat(Figure.best(stored, run, STALE_AFTER)).containsKeys("cpu", "memory");
  }

  @Test
  void figuresOfAnEarlierPartCoverLessAndSayNothingOfTheEnd() {
    List<Reading> stored =
        List.of(read(run(JobState.RUNNING, 3000), cores("a", PAST, 3000, second -> 0)));

    Map<String, Figure> ended = Figure.best(stored, run(JobState.COMPLETED, 4000), STALE_AFTER);

    assertThat(ended.get("cpu").metric().coverage()).isEqualTo(0.75);
    assertThat(ended.get("cpu").usable()).isTrue();
    assertThat(ended.get("idle-at-end").usable()).isFalse();
    assertThat(Figure.best(stored, run(JobState.RUNNING, 3900), STALE_AFTER).get("cpu").usable())
        .isTrue();
    assertThat(Figure.best(stored, run(JobState.RUNNING, 3901), STALE_AFTER).get("cpu").usable())
        .isFalse();
  }

  @Test
  void sourceOfRunningJobsGivesWayToAccountingAtTheEnd() {
    HeldSeries live =
        new HeldSeries() {
          @Override
          public String name() {
            return "live";
          }

          @Override
          public boolean whileRunningOnly() {
            return true;
          }
        };
    Run running = run(JobState.RUNNING, 3000);
    List<Reading> stored = List.of(read(live, running, cores("a", PAST, 3000, second -> 0)));

    assertThat(Figure.best(stored, running, STALE_AFTER)).containsKey("cpu");
    assertThat(Figure.best(stored, run(JobState.COMPLETED, 3010), STALE_AFTER)).isEmpty();
    assertThat(read(live, running).addTo(stored)).isEmpty();
  }

  @Test
  void runThatWasSuspendedIsNotMeasured() {
    JobRecord.Builder job = run(JobState.COMPLETED, 3600).job().toBuilder();
    job.end = PAST.plusSeconds(7200);

    assertThat(Run.of(job.build())).isNull();
  }

  private static Run run(JobState state, long seconds) {
    JobRecord.Builder job = JobRecord.builder("c", "1");
    job.state = state;
    job.start = PAST;
    job.elapsedSeconds = seconds;
    job.nodeList = "a";
    job.cores = 4;
    job.gpus = 0;
    job.allocation = List.of(Site.share("a", List.of(0, 1, 2, 3), List.of()));
    return Run.of(job.build());
  }

  private static Reading read(Run run, Series... series) {
    return read(new HeldSeries.Outside(), run, series);
  }

  private static Reading read(SeriesSource source, Run run, Series... series) {
    RunReader reader = new RunReader(source, run, null);
    Stream.of(series).forEach(reader::add);
    return reader.result(Duration.ofMinutes(5)).reading();
  }
}
