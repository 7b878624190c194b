package org.jobverdict.facts.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.text.BadRecordException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
  private static final Map<String, NodeSize> SIZES =
      NodeSize.read(
          "n1,16,2,4,2,gpu:a100:4(S:0-1)\nn2,16,2,4,2,gpu:a100:4(S:0-1)\nnew,0,0,0,0,(null)\n");
  private static final String SCONTROL =
      """
      JobId=7 JobName=train
         Requeue=1 Restarts=0 BatchFlag=0 Reboot=0 ExitCode=0:0
         SubmitTime=1800000000 EligibleTime=1800000000
           Nodes=n[1-2] CPU_IDs=2-3,8-9 Mem=500 GRES=gpu:a100:2(IDX:0,3)
      """;
  private static final String OLD_NODE =
      """
      {"nodename": "%s", "memory_allocated": 500,
       "sockets": {"0": {"cores": {"1": "allocated"}}, "1": {"cores": {"0": "allocated_and_in_use"}}}}""";
  private static final String NEW_NODE =
      """
      {"name": "%s", "memory": {"used": 0, "allocated": 500}, "sockets": [
        {"index": 0, "cores": [{"index": 0, "status": ["UNALLOCATED"]}, {"index": 1, "status": ["ALLOCATED"]}]},
        {"index": 1, "cores": [{"index": 0, "status": ["ALLOCATED", "IN_USE"]}]}]}""";
  private static final String REST =
      """
      {"jobs": [{"job_id": 7, "batch_flag": false, "submit_time": %s, "job_resources": %s,
        "gres_detail": ["gpu:a100:2(IDX:0,3)", "gpu:a100:2(IDX:0,3)"]}]}""";

  @Test
  void commandsAndOldAndNewRestAgree() {
    String old = REST.formatted("1800000000", "{\"allocated_nodes\": [" + both(OLD_NODE) + "]}");
    String recent =
        REST.formatted(
            "{\"set\": true, \"number\": 1800000000}",
            "{\"nodes\": {\"allocation\": [" + both(NEW_NODE) + "]}}");
    for (String answer : List.of(old, recent)) {
      assertThat(RestAnswers.placements(answer.getBytes(UTF_8), Set.of("7"), SIZES))
          .isEqualTo(read(SCONTROL));
    }
    JobRecord placed = read(SCONTROL).get("7").addTo(job(8, 1_800_000_000), CoreNumbering.UNKNOWN);
    assertThat(placed.launchMode()).isEqualTo(LaunchMode.INTERACTIVE);
    assertThat(placed.allocation())
        .hasSize(2)
        .contains(new NodeShare("n2", 4, 2, List.of("0", "3"), 500L << 20, 16, 4, List.of(), 2));
  }

  @Test
  void coreIdsAreThoseOfTheSystemOrUnknown() {
    assertThat(coreIds(8, CoreNumbering.THREADS_ADJACENT)).containsExactly(2, 3, 8, 9);
    assertThat(coreIds(8, CoreNumbering.THREADS_LAST)).containsExactly(1, 4, 9, 12);
    assertThat(coreIds(8, CoreNumbering.SOCKETS_ALTERNATE)).containsExactly(1, 2, 9, 10);
    assertThat(coreIds(4, CoreNumbering.THREADS_LAST))
        .as("it has single threads of these cores")
        .isEmpty();
  }

  @Test
  void everyNumberingGivesEachCpuToOneCore() {
    Random random = new Random(6);
    for (int round = 0; round < 200; round++) {
      NodeSize size =
          new NodeSize(1, 1 + random.nextInt(4), 1 + random.nextInt(12), 1 + random.nextInt(4), "");
      for (CoreNumbering numbering : EnumSet.complementOf(EnumSet.of(CoreNumbering.UNKNOWN))) {
        assertThat(numbering.cpus(IntStream.range(0, size.cores()).boxed().toList(), size))
            .isEqualTo(IntStream.range(0, size.cores() * size.threadsPerCore()).boxed().toList());
      }
    }
  }

  @Test
  void aNameThatImitatesAFieldOrAJobIsNotBelieved() {
    assertThat(read(SCONTROL.replace("train", "x BatchFlag=1 y"))).isEmpty();
    assertThat(read("JobId=6 JobName=x\n" + SCONTROL.replace("0,3", "1,2") + SCONTROL)).isEmpty();
    Placement more = read(SCONTROL.replace("train", "x Nodes=n1 CPU_IDs=0 Mem=1 GRES=")).get("7");
    assertThat(more.describes(job(8, 1_800_000_000))).isFalse();
    assertThat(read(SCONTROL).get("7").describes(job(8, 1_800_000_000))).isTrue();
    assertThat(read(SCONTROL).get("7").describes(job(8, 1_700_000_000)))
        .as("an earlier run")
        .isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gpu:2(IDX:1-2)|2|1 2",
        "gpu(IDX:3)|1|3",
        "nic:1,gpu:a:1(IDX:0),gpu:b:1(IDX:5)|2|0 5",
        "gpu:a100:2(IDX:N/A)|2|''",
        "shard:4(4/8)|0|''",
        "(null)|0|''"
      })
  void gpusAreReadFromEachSpelling(String gres, int gpus, String ids) {
    assertThat(Gres.parse(gres).gpus()).isEqualTo(gpus);
    assertThat(String.join(" ", Gres.parse(gres).gpuIds())).isEqualTo(ids);
  }

  @Test
  void damagedAnswersGiveAComplaintOrLessButNoCrash() {
    Random random = new Random(6);
    String rest = REST.formatted("1800000000", "{\"allocated_nodes\": [" + both(OLD_NODE) + "]}");
    int complaints = 0;
    for (int round = 0; round < 3000; round++) {
      boolean json = round % 2 == 0;
      StringBuilder text = new StringBuilder(json ? rest : SCONTROL);
      text.setCharAt(random.nextInt(text.length()), "09-,[]{}\": x".charAt(random.nextInt(12)));
      try {
        Map<String, Placement> read =
            json
                ? RestAnswers.placements(text.toString().getBytes(UTF_8), Set.of("7"), SIZES)
                : read(text.toString());
        read.values()
            .forEach(
                placement ->
                    assertThat(placement.addTo(job(8, 1), CoreNumbering.THREADS_LAST).allocation())
                        .allSatisfy(
                            share ->
                                assertThat(share.coreIds()).allMatch(cpu -> cpu >= 0 && cpu < 16)));
      } catch (BadRecordException e) {
        complaints++;
      }
    }
    assertThat(complaints).isPositive();
  }

  private static List<Integer> coreIds(int cores, CoreNumbering numbering) {
    return read(SCONTROL)
        .get("7")
        .addTo(job(cores, 1_800_000_000), numbering)
        .allocation()
        .get(0)
        .coreIds();
  }

  private static Map<String, Placement> read(String scontrol) {
    return ScontrolJobs.read(scontrol, Set.of("7"), SIZES);
  }

  private static String both(String node) {
    return node.formatted("n1") + "," + node.formatted("n2");
  }

  private static JobRecord job(int cores, long submit) {
    JobRecord.Builder job = JobRecord.builder("c", "7");
    job.submit = Instant.ofEpochSecond(submit);
    job.nodeList = "n[1-2]";
    job.cores = cores;
    return job.build();
  }
}
