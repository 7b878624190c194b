package org.jobverdict.facts.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.queue.Capacity;
import org.jobverdict.facts.queue.QueueJob;
import org.jobverdict.facts.queue.QueuePeriod;
import org.jobverdict.facts.queue.QueueReport;
import org.jobverdict.facts.queue.QueueTally;
import org.junit.jupiter.api.Test;

class TracesTest {
  private static final long ORIGIN = 1_772_409_600;
  private static final String SWF_HEADER = "; Version: 2.2\n;\n; UnixStartTime: " + ORIGIN + "\n";
  private static final String SWF_JOB = "7 10 20 100 4 50.5 300 8 600 1024 1 3 2 -1 1 5 -1 -1\n";

  private static String maui(int id, String state, long submit, long start, long end, int tasks) {
    return ("%d 0 %d ada staff 3600 %s [batch:1] %d %d %d %d [NONE] [NONE] [NONE] >= 0M >= 0M [NONE] %d 0 0"
            + " low:high [NONE] physics a.out [NONE] 0 150.50 DEFAULT 2 512M 0M 0M 0 2140000000 %s 0 [NONE]"
            + " [NONE] [NONE] [NONE] [NONE]\n")
        .formatted(
            id,
            tasks,
            state,
            submit,
            start,
            start,
            end,
            submit,
            start == 0 ? "[NONE]" : "n1:n1:n2");
  }

  @Test
  void anSwfLineGivesAJob() throws Exception {
    JobRecord job = Reading.of(SWF_HEADER + SWF_JOB).only();

    assertThat(List.of(job.submit(), job.start(), job.end()))
        .map(Instant::getEpochSecond)
        .containsExactly(ORIGIN + 10, ORIGIN + 30, ORIGIN + 130);
    assertThat(job)
        .extracting(
            "id",
            "state",
            "cores",
            "requestedCores",
            "timeLimitSeconds",
            "memoryBytes",
            "user",
            "partition")
        .containsExactly("7", JobState.COMPLETED, 4, 8, 600L, 4L << 20, "3", "5");
    assertThat(job.usage().cpuSeconds()).isEqualTo(202);
    assertThat(job.attributes()).isEqualTo(Map.of("group", "2", "queue", "1"));
  }

  @Test
  void whatAnSwfLineDoesNotKnowStaysUnknown() throws Exception {
    Reading reading =
        Reading.of(
            """
            1 0 -1 100 4 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1
            2 5 -1 -1 -1 -1 -1 4 -1 -1 5 -1 -1 -1 -1 -1 -1 -1
            1 0 3 40 4 -1 -1 -1 -1 -1 2 -1 -1 -1 -1 -1 -1 -1
            """);

    assertThat(reading.messages()).singleElement().asString().contains("count from 1970");
    assertThat(reading.jobs()).hasSize(2);
    assertThat(reading.jobs().get(0))
        .extracting("submit", "start", "end", "state", "user", "usage.cpuSeconds", "elapsedSeconds")
        .containsExactly(Instant.EPOCH, null, null, null, null, null, 100L);
    assertThat(reading.jobs().get(1).neverStarted()).isTrue();
  }

  @Test
  void aMauiLineGivesAJob() throws Exception {
    JobRecord job =
        Reading.of(
                "VERSION 230\n# a day\n" + maui(9, "Completed", ORIGIN, ORIGIN + 5, ORIGIN + 65, 3))
            .only();

    assertThat(job)
        .extracting(
            "id",
            "user",
            "account",
            "partition",
            "qos",
            "cores",
            "elapsedSeconds",
            "memoryBytes",
            "nodeList")
        .containsExactly("9", "ada", "physics", "batch", "high", 6, 60L, 1536L << 20, "n1,n2");
    assertThat(job.usage().cpuSeconds()).isEqualTo(150.5);
    assertThat(Reading.of(maui(9, "NotRun", ORIGIN, ORIGIN + 5, ORIGIN + 5, 3)).only())
        .matches(JobRecord::neverStarted)
        .returns(JobState.CANCELLED, JobRecord::state);
  }

  @Test
  void aBadLineIsReportedAndTheRestAreRead() throws Exception {
    Reading swf =
        Reading.of(
            SWF_HEADER
                + SWF_JOB.replace(" 100 ", " 1x0 ")
                + SWF_JOB.replace(" 20 ", " 99999999999999 ")
                + SWF_JOB
                + "8 10 20");
    Reading maui =
        Reading.of(
            maui(1, "Odd", ORIGIN, ORIGIN, ORIGIN, 1) + maui(2, "Removed", ORIGIN, 0, ORIGIN, 1));

    assertThat(swf.ids()).containsExactly("7");
    assertThat(swf.messages())
        .containsExactly(
            "in:4: field 4: \"1x0\" is not a number",
            "in:5: field 3: \"99999999999999\" is too large to be a time in seconds",
            "in:7: the line has 3 fields, and a job of this trace has 18");
    assertThat(maui.ids()).containsExactly("2");
    assertThat(maui.messages()).singleElement().asString().startsWith("in:1: field 7");
    assertThatThrownBy(() -> Reading.of("; UnixStartTime: May\n" + SWF_JOB))
        .hasMessageContaining("May");
  }

  @Test
  void aMauiTraceOfAnotherWidthIsToldSo() throws Exception {
    String wider = maui(1, "Completed", ORIGIN, ORIGIN, ORIGIN, 1).replace("\n", " 0 0\n");

    assertThat(Reading.of("VERSION 230\n" + wider).messages())
        .contains("in:2: the line has 46 fields, and a job of this trace has 44");
  }

  @Test
  void aSavedOrPastedTraceReadsLikeTheOriginal() throws Exception {
    String text = SWF_HEADER + SWF_JOB;
    JobRecord job = Reading.of(text).only();

    assertThat(Reading.of("\ufeff" + text.replace("\n", "\r\n\r\n").replace(' ', '\t')).only())
        .isEqualTo(job);
    assertThat(Reading.of("$ cat jobs.swf\n" + text + "$ ").only()).isEqualTo(job);
  }

  @Test
  void theSameJobsAsSacctSwfAndMauiGiveTheSameReport() throws Exception {
    Random random = new Random(5);
    StringBuilder sacct = new StringBuilder("JobID|State|Submit|Start|End|NCPUS\n");
    StringBuilder swf = new StringBuilder(SWF_HEADER);
    StringBuilder maui = new StringBuilder();
    for (int id = 1; id <= 300; id++) {
      long submit = ORIGIN + random.nextInt(86_400);
      int wait = random.nextInt(4) == 0 ? 0 : random.nextInt(20_000);
      int run = random.nextInt(10) == 0 ? 0 : random.nextInt(30_000);
      int tasks = 1 + random.nextInt(16);
      int kind = random.nextInt(5);
      boolean started = kind != 0;
      long end = submit + wait + (started ? run : 0);
      sacct.append(
          "%d|%s|%d|%s|%d|%d\n"
              .formatted(
                  id,
                  kind < 2 ? "CANCELLED by 1" : "COMPLETED",
                  submit,
                  started ? submit + wait : "None",
                  end,
                  started ? 2 * tasks : 0));
      swf.append(
          "%d %d %d %d %d -1 -1 -1 -1 -1 %d 1 1 -1 -1 -1 -1 -1\n"
              .formatted(
                  id,
                  submit - ORIGIN,
                  wait,
                  started ? run : -1,
                  started ? 2 * tasks : -1,
                  kind < 2 ? 5 : 1));
      maui.append(
          maui(
              id,
              kind < 2 ? "Removed" : "Completed",
              submit,
              started ? submit + wait : 0,
              end,
              tasks));
    }
    QueueReport expected = report(sacct);

    assertThat(expected.jobsSubmitted()).isEqualTo(300);
    assertThat(expected.jobsCompleted()).isBetween(200L, 280L);
    assertThat(report(swf)).isEqualTo(expected);
    assertThat(report(maui)).isEqualTo(expected);
  }

  private static QueueReport report(StringBuilder text) throws Exception {
    List<JobRecord> jobs = Reading.of(text.toString()).clean();
    return QueueTally.report(
        () -> jobs.stream().map(QueueJob::of),
        new QueuePeriod(null, null, null, ZoneOffset.UTC),
        new Capacity(10, 320));
  }
}
