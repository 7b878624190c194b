package org.jobverdict.facts.read;

import static org.assertj.core.api.Assertions.assertThat;

import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.LaunchMode;
import org.junit.jupiter.api.Test;

/** What steps say of their job, and above all what they do not. */
class StepsTest {
  private static final String HEADER =
      "JobID|State|Start|Elapsed|NTasks|AllocTRES|TotalCPU|MaxRSS|TRESUsageInTot\n";
  private static final String AT_TEN = "2026-05-04T10:00:00";

  private static String job(String state, String tres, String cpu) {
    return "1|%s|%s|01:00:00||%s|%s||\n".formatted(state, AT_TEN, tres, cpu);
  }

  private static String step(String name, String state, String cpu, String usage) {
    return "1.%s|%s|%s|01:00:00|1||%s||%s\n".formatted(name, state, AT_TEN, cpu, usage);
  }

  private static JobFacts facts(String... rows) throws Exception {
    return Reading.of(HEADER + String.join("", rows)).facts();
  }

  @Test
  void aCpuTimeOfExactlyZeroIsNotRecorded() throws Exception {
    assertThat(facts(job("COMPLETED", "cpu=2", "00:00:00")).shown("cpu")).isNull();
    assertThat(facts(job("COMPLETED", "cpu=2", "00:00.001")).metric("cpu")).isNotNull();
  }

  @Test
  void aRunningJobHasNoFiguresFromItsFinishedSteps() throws Exception {
    JobFacts facts =
        facts(job("RUNNING", "cpu=2", "01:00.000"), step("0", "COMPLETED", "01:00.000", "mem=1G"));

    assertThat(facts.metrics()).isEmpty();
    assertThat(facts.whyMissing("cpu")).contains("still running");
  }

  @Test
  void aKilledStepsPolledTimeStandsInAndWithoutItCpuIsMissing() throws Exception {
    String job = job("TIMEOUT", "cpu=2", "00:36.000") + step("batch", "CANCELLED", "00:36.000", "");

    assertThat(facts(job, step("0", "CANCELLED", "00:00:00", "cpu=01:00:00")).metric("cpu").avg())
        .isEqualTo(50.5);
    assertThat(facts(job, step("0", "CANCELLED", "00:00:00", "")).shown("cpu")).isNull();
    String brief = step("0", "CANCELLED", "00:00:00", "").replace("01:00:00", "00:29:59");
    assertThat(facts(job, brief).metric("cpu").avg()).isEqualTo(0.5);
  }

  /** Three steps of 20 minutes, one after the other. */
  private static String thirds(String state, String cpu) {
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < 3; i++) {
      rows.append(
          "1.%d|%s|2026-05-04T10:%02d:00|00:20:00|1||%s||\n".formatted(i, state, 20 * i, cpu));
    }
    return rows.toString();
  }

  @Test
  void killedStepsThatTogetherLastedHalfOfTheRunLeaveCpuMissing() throws Exception {
    String job =
        job("COMPLETED", "cpu=2", "00:00.010") + step("batch", "COMPLETED", "00:00.010", "");
    String inTurn = thirds("CANCELLED", "00:00:00");

    assertThat(facts(job, inTurn).shown("cpu")).isNull();
    assertThat(facts(job, inTurn.replaceAll("T10:.0", "T10:00")).metric("cpu")).isNotNull();
  }

  @Test
  void aCompletedStepOfSrunWithNoCpuTimeWasNotRecordedEither() throws Exception {
    String job =
        job("COMPLETED", "cpu=2", "00:36.000") + step("batch", "COMPLETED", "00:36.000", "");

    assertThat(facts(job, step("0", "COMPLETED", "00:00:00", "cpu=01:00:00")).metric("cpu").avg())
        .isEqualTo(50.5);
    assertThat(facts(job, step("0", "COMPLETED", "00:00:00", "")).shown("cpu")).isNull();
  }

  @Test
  void theScriptsFiguresDoNotStandForUnsampledStepsThatSharedTheWork() throws Exception {
    JobFacts facts =
        facts(
            job("COMPLETED", "cpu=1,gres/gpu=1,mem=64G", "01:00:00"),
            step("batch", "COMPLETED", "00:00.010", "gres/gpuutil=0,mem=5M"),
            thirds("COMPLETED", "20:00.000"));

    assertThat(facts.metric("cpu").avg()).isEqualTo(100);
    assertThat(facts.metric("gpu")).isNull();
    assertThat(facts.metric("memory")).isNull();
  }

  @Test
  void theFirstNodesGpusDoNotStandForThoseOfAStepWithoutTheFigure() throws Exception {
    String job =
        job("COMPLETED", "cpu=2,gres/gpu=2,node=2", "01:50:00")
            + step("batch", "COMPLETED", "01:00:00", "gres/gpuutil=30");

    assertThat(facts(job, step("0", "COMPLETED", "50:00.000", "")).metric("gpu")).isNull();
    assertThat(
            facts(job, step("0", "COMPLETED", "50:00.000", "gres/gpuutil=30")).metric("gpu").avg())
        .isEqualTo(30);
  }

  @Test
  void aRenamedStepZeroIsKnownAfterTheRowsWereSorted() throws Exception {
    String rows =
        """
        JobID,User,Partition,Submit,NTasks,MaxRSS
        7,u,cpu,2026-05-04T10:00:00,,
        8,u,cpu,2026-05-04T10:00:00,,
        7,,,2026-05-04T10:00:05,4,1K
        """;

    assertThat(Reading.of(rows).clean()).extracting(JobRecord::tasks).containsExactly(4, null);
    assertThat(Reading.of(rows).ids()).containsExactly("7", "8");
  }

  @Test
  void aStepZeroThatASpreadsheetRenamedIsNoSecondJob() throws Exception {
    String rows =
        """
        JobID,State,Start,Elapsed,NCPUS,TotalCPU
        7,COMPLETED,2026-05-04T10:00:00,01:00:00,4,03:00:00
        7.batch,COMPLETED,2026-05-04T10:00:00,01:00:00,4,00:00.1
        7,COMPLETED,2026-05-04T10:00:05,00:59:00,4,03:00:00
        """;

    assertThat(Reading.of(rows).facts().metric("cpu").avg()).isEqualTo(75);
    assertThat(Reading.of(rows.replace("T10:00:05", "T11:00:00")).clean()).hasSize(2);
  }

  @Test
  void polledTimeFarAboveAStepsTotalShowsThatItWasBusy() throws Exception {
    String job = job("TIMEOUT", "cpu=2", "00:30.000");

    assertThat(
            facts(job, step("batch", "CANCELLED", "00:30.000", "cpu=01:00:00")).metric("cpu").avg())
        .isEqualTo(50);
    assertThat(
            facts(job, step("batch", "CANCELLED", "00:30.000", "cpu=00:00:36"))
                .record()
                .usage()
                .cpuSeconds())
        .isEqualTo(30);
  }

  @Test
  void severalNodesMeasuredOnTheFirstAloneAreShownButNotJudged() throws Exception {
    JobFacts facts =
        facts(
            job("COMPLETED", "cpu=4,mem=8G,node=2", "01:00:00"),
            step("batch", "COMPLETED", "01:00:00", "mem=1G"),
            step("extern", "COMPLETED", "00:00.002", "mem=80K"));

    assertThat(facts.metrics()).isEmpty();
    assertThat(facts.shown("cpu").avg()).isEqualTo(25);
    assertThat(facts.job().firstNodeOnly()).isTrue();
  }

  @Test
  void stepsLeftOutOfTheDumpLeaveCpuKnownButNotMemory() throws Exception {
    JobFacts facts =
        facts(
            job("COMPLETED", "cpu=4,mem=8G,node=2", "04:00:00"),
            step("batch", "COMPLETED", "00:01.000", "mem=1M"));

    assertThat(facts.metric("cpu").avg()).isEqualTo(100);
    assertThat(facts.metric("memory")).isNull();
  }

  @Test
  void stepsSideBySideAreAddedAndStepsInTurnAreNot() throws Exception {
    String job = job("COMPLETED", "cpu=2,gres/gpu=2,mem=8G", "01:00:00");
    String first =
        step("0", "COMPLETED", "30:00.000", "gres/gpuutil=30,mem=2G")
            .replace("01:00:00", "00:30:00");
    String second = first.replace("1.0|", "1.1|");

    JobFacts together = facts(job, first, second, second);
    JobFacts inTurn = facts(job, first, second.replace("T10:00", "T10:30"));

    assertThat(together.metric("gpu").avg()).isEqualTo(30);
    assertThat(together.metric("memory").max()).isEqualTo(4L << 30);
    assertThat(together.metric("memory-share").avg()).isEqualTo(25);
    assertThat(inTurn.metric("gpu").avg()).isEqualTo(15);
    assertThat(inTurn.metric("memory").max()).isEqualTo(2L << 30);
  }

  @Test
  void oneTasksPeakSaysNothingOfAJobWithAnUnknownNumberOfTasks() throws Exception {
    JobFacts facts = Reading.of("JobID|NCPUS|ReqMem|MaxRSS\n1|128|256G|\n1.0|128||1G\n").facts();

    assertThat(facts.shown("memory-share")).isNotNull();
    assertThat(facts.metrics()).isEmpty();
  }

  @Test
  void gpuUseIsUnknownForAMigSliceAndFromTheExternStep() throws Exception {
    String idle = "gres/gpuutil=0";
    String whole = job("COMPLETED", "cpu=1,gres/gpu:a100=1", "01:00:00");
    String batch = step("batch", "COMPLETED", "01:00:00", idle);

    assertThat(facts(whole, batch).metric("gpu").avg()).isZero();
    assertThat(facts(whole.replace("a100", "a100_1g.10gb"), batch).metric("gpu")).isNull();
    assertThat(
            facts(whole, batch.replace(idle, ""), step("extern", "COMPLETED", "00:00.001", idle))
                .metric("gpu"))
        .isNull();
    assertThat(
            facts(
                    whole,
                    step("batch", "COMPLETED", "00:00.001", idle),
                    step("extern", "COMPLETED", "01:00:00", idle))
                .metric("gpu"))
        .isNull();
  }

  @Test
  void aGpuPartitionWithoutGpuCountsLeavesDoubt() throws Exception {
    assertThat(Reading.of("JobID|Partition\n1|bigGPU\n").facts().needsGpuMetric()).isTrue();
    assertThat(Reading.of("JobID|Partition\n1|cpu\n").facts().job().withoutGpus()).isTrue();
    assertThat(Reading.of("JobID|Partition|AllocTRES\n1|gpu|cpu=1\n").facts().job().withoutGpus())
        .isTrue();
    assertThat(Reading.of("JobID|NNodes|ReqGRES\n1|2|gpu:v100:2\n").only().gpus()).isEqualTo(4);
  }

  @Test
  void absentStepsDoNotMakeAJobInteractive() throws Exception {
    String job = job("COMPLETED", "cpu=1", "00:01.000");
    String launched = step("0", "COMPLETED", "00:01.000", "");

    assertThat(facts(job).record().launchMode()).isNull();
    assertThat(facts(job, launched).record().launchMode()).isEqualTo(LaunchMode.INTERACTIVE);
    assertThat(
            facts(job, launched, step("batch", "COMPLETED", "00:00.001", "")).record().launchMode())
        .isEqualTo(LaunchMode.BATCH);
    assertThat(
            facts(job.replaceFirst("1", "1+1"), launched.replaceFirst("1", "1+1"))
                .record()
                .launchMode())
        .isNull();
  }

  @Test
  void eachRunOfARequeuedJobGetsItsOwnStepsWhereverTheyStand() throws Exception {
    String first = step("batch", "CANCELLED", "01:00:00", "mem=1G");
    String second = step("batch", "COMPLETED", "01:00:00", "mem=2G").replace("T10", "T11");
    String jobs =
        job("COMPLETED", "cpu=1", "01:00:00").replace("T10", "T11")
            + job("REQUEUED", "cpu=1", "01:00:00");

    assertThat(Reading.of(HEADER + first + jobs + second).clean())
        .extracting(job -> job.usage().stepMemoryBytes())
        .containsExactly(1L << 30, 2L << 30);
  }

  @Test
  void aStepStaysWithItsClusterHoweverThatIsSpelled() throws Exception {
    String rows = "1|a|\n1|b|\n1.batch|b|2K\n2|A|\n2.batch|a|1K\n";

    assertThat(Reading.of("JobID|Cluster|MaxRSS\n" + rows).clean())
        .extracting(job -> job.usage().stepMemoryBytes())
        .containsExactly(null, 2048L, 1024L);
  }

  @Test
  void aWaitingRangeGivesWayToLaterRecordsOfItsArrayInAnyOrder() throws Exception {
    String early = "JobID|State\n4_[1-9%2]|PENDING\n";
    String late = "JobID|State\n4_1|COMPLETED\n4_[2-9%2]|PENDING\n";

    assertThat(Reading.of(early + late).ids()).containsExactly("4_1", "4_[2-9%2]");
    assertThat(Reading.of(late + early).ids()).containsExactly("4_1", "4_[2-9%2]");
  }

  @Test
  void aTaskIsFoundByItsRawId() throws Exception {
    Reading reading = Reading.of("JobID|JobIDRaw\n8_0|9\n8_1|8\n");

    assertThat(reading.reader().table().find("9")).extracting(JobRecord::id).containsExactly("8_0");
    assertThat(reading.reader().table().find("7")).isEmpty();
  }
}
