package org.jobverdict.service.digests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.digests.DigestSettings.Slot;
import org.jobverdict.service.jobs.StoredRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HabitTest {
  private static final double NONE = Double.NaN;

  private record Job(Run run, JobRecord record) {}

  /** It used that percentage of its cores, GPUs and memory of 1 TB, and of its time limit. */
  private static Job job(
      String user, double hours, int cores, int gpus, double percent, String... tags) {
    JobRecord.Builder record = JobRecord.builder("c", "1");
    record.cores = cores;
    record.nodeCount = 1;
    record.memoryBytes = 1_000_000_000_000L;
    record.timeLimitSeconds = percent > 0 ? Math.round(hours * 360_000 / percent) : null;
    StoredRun stored = new StoredRun("1", 0, Instant.EPOCH, 1, "", "", "", "efficient", null, "1");
    return new Job(
        new Run(
            stored,
            user,
            false,
            true,
            List.of(tags),
            hours * 3600,
            cores,
            gpus,
            percent,
            gpus > 0 ? percent : NONE,
            NONE,
            percent,
            0,
            0),
        record.build());
  }

  private static Map<String, Habit.Found> found(Habit habit, List<Job> jobs, String... given) {
    DigestSettings settings = Given.settings(given);
    Map<String, Habit.Tally> tallies = new HashMap<>();
    jobs.forEach(
        job ->
            habit.count(
                tallies.computeIfAbsent(job.run().user(), user -> new Habit.Tally()),
                job.run(),
                job::record,
                settings));
    return habit.among(tallies, settings);
  }

  @ParameterizedTest
  @CsvSource({
    "GPU_IDLE_HOURS, 12, 1, 2, 0, true",
    "GPU_IDLE_HOURS, 11.9, 1, 2, 0, false",
    "GPU_IDLE_HOURS, 99, 1, 2, 0.1, false",
    "GPU_IDLE_HOURS, 99, 1, 2, NaN, false",
    "GPU_LOW, 25, 1, 2, 24.9, true",
    "GPU_LOW, 25, 1, 2, 25, false",
    "GPU_LOW, 24, 1, 2, 1, false",
    "CPU_LOW, 25, 4, 0, 59, true",
    "CPU_LOW, 25, 4, 0, 60, false",
    "CPU_LOW, 24, 4, 0, 1, false",
    "CPU_LOW, 25, 4, 1, 1, false",
    "CPU_LOW, 25, 4, 0, NaN, false",
    "CPU_LOW, 0.4, 999, 0, 1, false",
    "MEMORY_EXCESS, 80, 1, 0, 35, true",
    "MEMORY_EXCESS, 80, 1, 0, 36, false",
    "MEMORY_EXCESS, 76, 1, 0, 35, false",
    "TIME_LIMIT_CORES, 25, 1000, 0, 20, true",
    "TIME_LIMIT_CORES, 24, 1000, 0, 20, false",
    "TIME_LIMIT_CORES, 99, 1000, 0, 21, false",
    "TIME_LIMIT_CORES, 99, 1000, 0, NaN, false",
    "TIME_LIMIT_GPUS, 25, 1, 10, 20, true",
    "TIME_LIMIT_GPUS, 25, 1, 9, 20, false"
  })
  void eachHasItsBounds(
      Habit habit, double hours, int cores, int gpus, double percent, boolean shows) {
    assertThat(found(habit, List.of(job("u", hours, cores, gpus, percent))).containsKey("u"))
        .isEqualTo(shows);
  }

  @Test
  void shortJobsMustBeManyAndMost() {
    List<Job> jobs = new ArrayList<>(Collections.nCopies(500, job("u", 29.0 / 3600, 1, 0, NONE)));
    assertThat(found(Habit.MANY_SHORT_JOBS, jobs.subList(1, 500))).isEmpty();
    jobs.addAll(Collections.nCopies(500, job("u", 1, 1, 0, NONE)));
    assertThat(found(Habit.MANY_SHORT_JOBS, jobs).get("u").measured())
        .startsWith("500 of your jobs, 50 %");
    jobs.add(job("u", 1, 1, 0, NONE));
    assertThat(found(Habit.MANY_SHORT_JOBS, jobs)).isEmpty();
  }

  @Test
  void rankShareAndSettingsKeepUsersOut() {
    List<Job> jobs =
        List.of(
            job("large", 100, 1, 100, 90),
            job("middle", 100, 1, 10, 5),
            job("small", 100, 1, 1, 5));
    assertThat(found(Habit.GPU_LOW, jobs)).containsOnlyKeys("middle");
    assertThat(found(Habit.GPU_LOW, jobs, "habits.gpu-low.share-percent=0"))
        .containsOnlyKeys("middle", "small");
    assertThat(found(Habit.GPU_LOW, jobs, "habits.gpu-low.top=1")).isEmpty();
    assertThat(found(Habit.GPU_LOW, jobs, "habits.gpu-low.enabled=false")).isEmpty();
    assertThat(found(Habit.CPU_LOW, List.of(job("u", 100, 64, 0, 2, "extra-cores-given"))))
        .isEmpty();
    assertThat(found(Habit.TIME_LIMIT_CORES, List.of(job("u", 100, 9999, 0, 2, "interactive"))))
        .isEmpty();
  }

  @Test
  void unusedMemoryAgreesWithARecount() {
    Random random = new Random(7);
    int shown = 0;
    for (int round = 0; round < 300; round++) {
      List<Job> jobs =
          Stream.generate(() -> job("u", 1 + random.nextInt(60), 1, 0, 70 * random.nextDouble()))
              .limit(1 + random.nextInt(6))
              .toList();
      double[] shares =
          jobs.stream().mapToDouble(job -> job.run().memoryShare()).sorted().toArray();
      double held = jobs.stream().mapToDouble(job -> job.run().hours()).sum();
      double used =
          jobs.stream().mapToDouble(job -> job.run().hours() * job.run().memoryShare() / 100).sum();
      Habit.Found found = found(Habit.MEMORY_EXCESS, jobs).get("u");
      assertThat(found != null)
          .isEqualTo(
              held - used >= 50
                  && used / held <= 0.35
                  && Arrays.stream(shares).average().orElseThrow() <= 35
                  && shares[shares.length / 2] <= 35);
      if (found != null) {
        assertThat(found.amount()).isCloseTo(held - used, within(0.051));
        shown++;
      }
    }
    assertThat(shown).isBetween(30, 270);
  }

  @Test
  void periodsFollowOneAnotherWithoutAGapInAnyZone() {
    Random random = new Random(7);
    for (String zone : List.of("Europe/Berlin", "Pacific/Kiritimati", "America/Santiago")) {
      DigestSettings settings = Given.settings("timezone=" + zone, "day=sunday");
      for (int round = 0; round < 500; round++) {
        Instant now = Instant.ofEpochSecond(1_700_000_000L + random.nextInt(200_000_000));
        Slot week = settings.week(now);
        assertThat(settings.week(week.to().minusSeconds(1)).to()).isEqualTo(week.from());
        assertThat(week.to()).isBetween(now.minus(Duration.ofHours(169)), now).isBefore(week.due());
        Slot month = settings.month(now, ZoneOffset.ofHours(-11));
        assertThat(settings.month(month.to().minusSeconds(1), ZoneOffset.ofHours(-11)).to())
            .isEqualTo(month.from());
        assertThat(month.to()).isBefore(month.due());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "hour=24, hour",
    "patience=7d, patience",
    "habits.cpu-low.percent=101, percent",
    "habits.cpu-slow.percent=1, slow",
    "floor-core-hours=NaN, floor-core-hours"
  })
  void wrongSettingsAreRefused(String setting, String named) {
    assertThatThrownBy(() -> Given.settings(setting)).rootCause().hasMessageContaining(named);
  }
}
