package org.jobverdict.facts.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class RunsTest {
  private static final Instant SUBMIT = Instant.parse("2026-05-04T09:00:00Z");
  private static final Instant START = SUBMIT.plusSeconds(60);

  private static JobRecord record(JobState state, long elapsed, Consumer<JobRecord.Builder> more) {
    JobRecord.Builder job = JobRecord.builder("c", "1");
    job.submit = SUBMIT;
    job.started = !state.waiting();
    job.start = state.waiting() ? null : START;
    job.state = state;
    job.elapsedSeconds = elapsed;
    more.accept(job);
    return job.build();
  }

  private static JobRecord merged(JobRecord... records) {
    List<JobRecord> runs = Runs.of(List.of(records));
    assertThat(runs).hasSize(1);
    return runs.get(0);
  }

  @Test
  void finishedBeatsRunningAndNoKnownFieldIsErased() {
    JobRecord job =
        merged(
            record(JobState.COMPLETED, 90, finished -> finished.name = "new"),
            record(
                JobState.RUNNING,
                100,
                running -> {
                  running.name = "old";
                  running.user = "u1";
                }));

    assertThat(List.of(job.state(), job.elapsedSeconds(), job.name(), job.user()))
        .containsExactly(JobState.COMPLETED, 90L, "new", "u1");
  }

  @Test
  void measuredBeatsUnrecorded() {
    JobRecord measured =
        record(JobState.COMPLETED, 90, job -> job.usage = Usage.ofCpuSeconds(45.0));

    assertThat(merged(record(JobState.COMPLETED, 90, job -> {}), measured)).isEqualTo(measured);
  }

  @Test
  void figuresFromEarlyInARunDoNotStandForAllOfIt() {
    JobRecord early =
        record(
            JobState.RUNNING,
            100,
            job -> {
              job.usage = Usage.ofCpuSeconds(100.0);
              job.metrics = List.of(Metric.average("gpu", 0, Metric.SERIES));
            });
    JobRecord waiting = record(JobState.PENDING, 0, job -> job.gpus = 0);

    JobRecord job =
        merged(waiting, early, record(JobState.COMPLETED, 1000, finished -> finished.cores = 1));

    assertThat(JobFacts.of(job).metrics()).isEmpty();
    assertThat(job.gpus()).isNull();
  }

  @Test
  void submitTimesPartRunsAndAStartMatchesARecordWithoutOne() {
    JobRecord first = record(JobState.REQUEUED, 10, job -> {});
    JobRecord second = record(JobState.PENDING, 0, job -> job.submit = START.plusSeconds(10));
    JobRecord bare =
        record(
            JobState.REQUEUED,
            10,
            job -> {
              job.submit = null;
              job.user = "u1";
            });

    assertThat(Runs.of(List.of(second, bare, first)))
        .extracting(JobRecord::user)
        .containsExactly("u1", null);
  }

  @Test
  void aRecordWithoutTimesNeverJoinsAnotherUsersRun() {
    JobRecord finished = record(JobState.COMPLETED, 90, job -> job.user = "u1");
    JobRecord waiting =
        record(
            JobState.PENDING,
            0,
            job -> {
              job.submit = null;
              job.user = "u2";
              job.name = "private";
            });

    assertThat(Runs.of(List.of(waiting, finished))).containsExactly(finished, waiting);
  }

  @Test
  void orderAndRepetitionDoNotMatter() {
    Random random = new Random(11);
    List<JobState> states =
        List.of(JobState.PENDING, JobState.RUNNING, JobState.COMPLETED, JobState.FAILED);
    for (int round = 0; round < 2000; round++) {
      List<JobRecord> records = new ArrayList<>();
      for (int count = 2 + random.nextInt(3); count > 0; count--) {
        records.add(
            record(
                states.get(random.nextInt(4)),
                100L * random.nextInt(3),
                job -> {
                  job.submit =
                      random.nextInt(4) == 0 ? null : SUBMIT.plusSeconds(random.nextInt(2));
                  job.user = random.nextBoolean() ? null : "u" + random.nextInt(3);
                  job.cores = random.nextBoolean() ? null : 1 + random.nextInt(3);
                  job.usage = Usage.ofCpuSeconds(10.0 * random.nextInt(3));
                  job.metrics =
                      List.of(
                          Metric.average(
                              "m" + random.nextInt(3), random.nextInt(3), Metric.SUMMARY));
                }));
      }
      List<JobRecord> expected = Runs.of(records);

      records.add(records.get(0));
      Collections.shuffle(records, random);

      assertThat(Runs.of(records)).isEqualTo(expected);
      assertThat(Runs.of(keptOneByOne(records))).isEqualTo(expected);
    }
  }

  @Test
  void aJobPolledForAWeekKeepsFewRecords() {
    List<JobRecord> polls = new ArrayList<>(List.of(record(JobState.PENDING, 0, job -> {})));
    for (int poll = 1; poll <= 1000; poll++) {
      polls.add(record(JobState.RUNNING, 600L * poll, job -> job.user = "u1"));
    }

    assertThat(keptOneByOne(polls)).containsExactlyInAnyOrder(polls.get(0), polls.get(1000));
  }

  private static List<JobRecord> keptOneByOne(List<JobRecord> records) {
    List<JobRecord> kept = new ArrayList<>();
    for (JobRecord record : records) {
      kept.add(record);
      kept =
          new ArrayList<>(
              Runs.group(kept).stream().flatMap(run -> Runs.essential(run).stream()).toList());
    }
    return kept;
  }
}
