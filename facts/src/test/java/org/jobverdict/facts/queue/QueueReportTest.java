package org.jobverdict.facts.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.queue.QueueReport.Point;
import org.junit.jupiter.api.Test;

class QueueReportTest {
  private static final Instant ZERO = Instant.parse("2026-03-02T00:00:00Z");
  private static final Capacity CAPACITY = new Capacity(4, 10);
  private static final QueuePeriod ALL = new QueuePeriod(null, null, null, ZoneOffset.UTC);
  private static final int NEVER = Integer.MAX_VALUE;

  /** In seconds from ZERO. Without a start, the end is when it was cancelled. */
  private record Job(int submit, int start, int end, int cores) {
    QueueJob queued() {
      return new QueueJob(at(submit), at(start), start == NEVER ? null : at(end), at(end), cores);
    }

    boolean completed() {
      return start != NEVER && end != NEVER;
    }
  }

  private static Instant at(int second) {
    return second == NEVER ? null : ZERO.plusSeconds(second);
  }

  private static QueueReport report(List<Job> jobs, QueuePeriod period) {
    return QueueTally.report(() -> jobs.stream().map(Job::queued), period, CAPACITY);
  }

  @Test
  void aSmallQueueGivesTheFiguresWorkedOutByFormula() {
    QueueReport report =
        report(
            List.of(
                new Job(0, 600, 4200, 2),
                new Job(1800, 3600, 7200, 4),
                new Job(1800, NEVER, 5400, 1)),
            ALL);

    assertThat(QueueText.json(report))
        .isEqualTo(
            """
            {"from":"2026-03-02T00:00:00Z","to":"2026-03-02T02:00:00Z","step":"PT1H","nodes":4,"cores":10,\
            "jobsSubmitted":3,"jobsCompleted":2,"totalSeconds":7200,"queueSeconds":2400,"runSeconds":7200,\
            "usageCoefficient":1,"nodeLoadCoefficient":0.25,"serviceCoefficient":0.2222222222222222,\
            "coreSeconds":21600,"busyCoreSeconds":21600,"meanBusyCores":3,"utilisationPercent":30,\
            "jobsWithoutCores":0,"waitMeanSeconds":1200,"waitP50Seconds":600,"waitP90Seconds":1800,\
            "waitP95Seconds":1800,"waitP99Seconds":1800,"waitMaxSeconds":1800,"series":[\
            {"at":"2026-03-02T00:00:00Z","queued":1,"running":0,"completed":0},\
            {"at":"2026-03-02T01:00:00Z","queued":1,"running":2,"completed":0},\
            {"at":"2026-03-02T02:00:00Z","queued":0,"running":0,"completed":2}]}""");
    List<String> csv = QueueText.csv(report, "\n").lines().toList();
    assertThat(csv).hasSize(4).allMatch(row -> row.split(",", -1).length == 28);
    assertThat(csv.get(1)).startsWith("2026-03-02T00:00:00Z,1,0,0,").endsWith(",1800");
  }

  @Test
  void theReportEqualsASecondBySecondRecount() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      List<Job> jobs = new ArrayList<>();
      for (int i = random.nextInt(40); i >= 0; i--) {
        int submit = random.nextInt(100);
        int start = submit + random.nextInt(20);
        int end = start + random.nextInt(20);
        jobs.add(
            new Job(
                submit,
                random.nextInt(5) == 0 ? NEVER : start,
                random.nextInt(8) == 0 ? NEVER : end,
                1 + random.nextInt(8)));
      }
      int from = random.nextInt(60);
      int to = from + 1 + random.nextInt(80);
      int step = 1 + random.nextInt(15);

      assertThat(
              report(
                  jobs,
                  new QueuePeriod(at(from), at(to), Duration.ofSeconds(step), ZoneOffset.UTC)))
          .isEqualTo(
              recount(jobs.stream().filter(job -> job.submit < to).toList(), from, to, step));
    }
  }

  private static QueueReport recount(List<Job> jobs, int from, int to, int step) {
    List<Point> series = new ArrayList<>();
    double busy = 0;
    for (int second = from; second <= to; second++) {
      int t = second;
      Predicate<Job> running = job -> job.start <= t && t < job.end;
      busy += t < to ? jobs.stream().filter(running).mapToInt(Job::cores).sum() : 0;
      if ((t - from) % step == 0 || t == to) {
        series.add(
            new Point(
                at(t),
                jobs.stream()
                    .filter(job -> job.submit <= t && t < Math.min(job.start, job.end))
                    .count(),
                jobs.stream().filter(running).count(),
                jobs.stream()
                    .filter(job -> job.completed() && from <= job.end && job.end <= t)
                    .count()));
      }
    }
    List<Job> own = jobs.stream().filter(job -> job.submit >= from).toList();
    List<Job> done = own.stream().filter(Job::completed).toList();
    List<Integer> waits =
        own.stream().filter(job -> job.start != NEVER).map(job -> job.start - job.submit).toList();
    return new QueueReport(
        Duration.ofSeconds(step).toString(),
        CAPACITY,
        own.size(),
        done.size(),
        done.isEmpty()
            ? null
            : (long) done.stream().mapToInt(Job::end).max().orElseThrow()
                - own.stream().mapToInt(Job::submit).min().orElseThrow(),
        done.stream().mapToInt(job -> job.start - job.submit).sum(),
        done.stream().mapToInt(job -> job.end - job.start).sum(),
        done.stream().mapToDouble(job -> job.cores * (job.end - job.start)).sum(),
        busy,
        0,
        waits.isEmpty()
            ? null
            : new QueueReport.Waits(
                waits.stream().mapToInt(wait -> wait).average().orElseThrow(),
                covering(waits, 50),
                covering(waits, 90),
                covering(waits, 95),
                covering(waits, 99),
                covering(waits, 100)),
        series);
  }

  private static long covering(List<Integer> waits, int percent) {
    return waits.stream()
        .filter(
            limit ->
                100 * waits.stream().filter(wait -> wait <= limit).count()
                    >= (long) percent * waits.size())
        .min(Integer::compare)
        .orElseThrow();
  }

  @Test
  void whatIsNotKnownIsNullAndNotZero() {
    JobRecord.Builder sizeless = JobRecord.builder("c", "1");
    sizeless.submit = at(0);
    sizeless.end = at(100);
    sizeless.elapsedSeconds = 60L;
    JobRecord.Builder startless = JobRecord.builder("c", "2");
    startless.submit = at(0);
    startless.state = JobState.RUNNING;
    List<QueueJob> jobs = List.of(QueueJob.of(sizeless.build()), QueueJob.of(startless.build()));
    QueueReport report = QueueTally.report(jobs::stream, ALL, new Capacity(null, null));

    assertThat(report.queueSeconds()).isEqualTo(40);
    assertThat(report.series()).map(Point::queued).containsExactly(1L, 0L);
    assertThat(QueueText.json(report))
        .contains("\"nodeLoadCoefficient\":null", "\"coreSeconds\":null", "\"jobsWithoutCores\":1");
    assertThat(QueueText.json(report(List.of(), ALL)))
        .contains("\"usageCoefficient\":null", "\"serviceCoefficient\":null", "\"series\":[]");
  }

  @Test
  void daysAndMonthsFollowTheCalendarOfTheZone() {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    Instant from = Instant.parse("2026-01-30T23:00:00Z");
    Instant to = Instant.parse("2026-04-02T00:00:00Z");

    assertThat(
            report(List.of(), new QueuePeriod(from, to, QueuePeriod.parseStep("p1m"), berlin))
                .series())
        .map(point -> point.at().toString())
        .containsExactly(
            "2026-01-30T23:00:00Z",
            "2026-02-27T23:00:00Z",
            "2026-03-30T22:00:00Z",
            "2026-04-02T00:00:00Z");
  }

  @Test
  void stepsAreLimitedAndOnlyTheDefaultGrows() {
    Duration second = Duration.ofSeconds(1);
    assertThat(
            report(List.of(), new QueuePeriod(ZERO, at(100_000), second, ZoneOffset.UTC)).series())
        .hasSize(100_001);
    assertThatThrownBy(
            () -> report(List.of(), new QueuePeriod(ZERO, at(100_001), second, ZoneOffset.UTC)))
        .hasMessageContaining("100,000 steps");
    assertThat(report(List.of(), new QueuePeriod(Instant.EPOCH, ZERO, null, ZoneOffset.UTC)).step())
        .isEqualTo("P1D");
    for (String step :
        List.of("1h", "PT0S", "-PT1H", "PT0.5S", "P0D", "P1M-40D", "P999999999Y", "P999999999W")) {
      assertThatThrownBy(() -> QueuePeriod.parseStep(step))
          .as(step)
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
