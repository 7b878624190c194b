package org.jobverdict.facts.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.NodeShare;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFormsTest {
  static final String OWN =
      """
      {"id": "9.pbs", "user": "u1", "state": "COMPLETED", "start": "2026-05-04T12:00:00+02:00", \
      "end": 1777892400, "cores": 4, "gpus": 1, "memoryBytes": "8G", "peakMemoryBytes": "2G", \
      "cpuSeconds": 7200, "allocation": [{"node": "g1", "cores": 4, "gpuIds": [2], "nodeGpus": 4}], \
      "metrics": {"gpu": {"max": 12}, "load": 3.5, "power": NaN}, "attributes": {"libraries": ["mkl", "hdf5"]}}
      """;

  static String slurm(String state, String limit, String stepId) {
    return """
        {"meta": {}, "jobs": [{"job_id": 9, "array": {"job_id": 8, "task_id": 0}, "nodes": "g1",
          "state": {"current": %s},
          "time": {"elapsed": 100, "start": 1777888800, "end": 1777888900, "limit": %s,
                   "total": {"seconds": 0, "microseconds": 0}},
          "steps": [{"step": {"id": %s}, "state": "COMPLETED", "tasks": {"count": 2},
            "time": {"elapsed": 100, "total": {"seconds": 98, "microseconds": 2000000}},
            "tres": {"requested": {"total": [{"type": "mem", "name": "", "count": 536870912}],
                                   "max": [{"type": "gres", "name": "gpuutil", "count": 30}]}}}],
          "tres": {"allocated": [{"type": "cpu", "count": 2}, {"type": "mem", "count": 1024},
            {"type": "energy", "count": -2}, {"type": "gres", "name": "gpu", "count": 2}]}}],
         "errors": []}
        """
        .formatted(state, limit, stepId);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"FAILED\" | 60 | 0",
        "\"FAILED\" | {\"set\": true, \"infinite\": false, \"number\": 60} | {\"job_id\": 9, \"step_id\": \"0\"}",
        "[\"FAILED\", \"LAUNCH_FAILED\"] | {\"set\": true, \"infinite\": false, \"number\": 60} | \"9.0\""
      })
  void everyLayoutOfSlurmGivesTheSameFigures(String state, String limit, String stepId)
      throws Exception {
    JobFacts facts = Reading.of("$ sacct --json\n" + slurm(state, limit, stepId)).facts();

    assertThat(facts.record().id()).isEqualTo("8_0");
    assertThat(facts.record().rawId()).isEqualTo("9");
    assertThat(facts.record().state()).isEqualTo(JobState.FAILED);
    assertThat(facts.record().timeLimitSeconds()).isEqualTo(3600);
    assertThat(facts.record().launchMode()).isEqualTo(LaunchMode.INTERACTIVE);
    assertThat(facts.metric("cpu").avg()).isEqualTo(50);
    assertThat(facts.metric("memory-share").avg()).isEqualTo(50);
    assertThat(facts.metric("gpu").avg()).isEqualTo(30);
  }

  @Test
  void aWaitingArrayIsNamedAsSacctNamesIt() throws Exception {
    String job =
        """
        {"job_id": 19, "time": {"start": 0}, "state": {"current": "PENDING"}, \
        "array": {"job_id": 19, "task": "0x23E", "limits": {"max": {"running": {"tasks": 2}}}}}
        """;

    assertThat(Reading.of(job).only().id()).isEqualTo("19_[1-5,9%2]");
  }

  @Test
  void aCutOffDocumentKeepsTheJobsBeforeTheCut() throws Exception {
    String whole = slurm("\"FAILED\"", "60", "0");

    Reading reading = Reading.of(whole + whole.substring(0, 150));

    assertThat(reading.ids()).containsExactly("8_0");
    assertThat(reading.messages())
        .containsExactly("in:14: the JSON is cut off; nothing after this was read");
  }

  @Test
  void ourOwnFormatCarriesMetricsAndAttributes() throws Exception {
    JobFacts facts = Reading.of(OWN).facts();

    assertThat(facts.record().start()).isEqualTo(Instant.parse("2026-05-04T10:00:00Z"));
    assertThat(facts.record().allocation())
        .containsExactly(new NodeShare("g1", 4, 1, List.of("2"), null, null, 4));
    assertThat(facts.record().attributes()).isEqualTo(Map.of("libraries", "mkl,hdf5"));
    assertThat(facts.metric("cpu").avg()).isEqualTo(50);
    assertThat(facts.metric("memory-share").avg()).isEqualTo(25);
    assertThat(facts.metric("gpu").atMost()).isTrue();
    assertThat(facts.metric("load").avg()).isEqualTo(3.5);
  }

  @Test
  void ourJobsMayAlsoStandInAListOrSpanLines() throws Exception {
    JobRecord job = Reading.of(OWN).only();

    assertThat(Reading.of("[" + OWN + "]").only()).isEqualTo(job);
    assertThat(Reading.of(OWN.replace("{", "{\n")).only()).isEqualTo(job);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"id\": 2, \"core\": 4} | \"core\" is not a known key. Did you mean \"cores\"?",
        "{\"id\": 2, \"cores\": 1.5} | cores: \"1.5\" is not a whole number up to a billion",
        "{\"id\": 2, \"cores\": 1, \"cores\": 2} | \"cores\" is given twice",
        "{\"id\": 2, \"metrics\": {\"cpu\": -1}} | metrics: cpu: \"-1\" is negative or too large",
        "{\"id\": 2 \"cores\": 1} | not valid JSON: Unexpected character ('\"' (code 34))",
        "{\"user\": \"u1\"} | \"id\" is missing",
        "{\"id\": 2, | the JSON is cut off"
      })
  void aBadLineOfOursIsNamed(String line, String message) throws Exception {
    Reading reading = Reading.of("{\"id\": 1}\n" + line + "\n{\"id\": 3}\n");

    assertThat(reading.ids()).containsExactly("1", "3");
    assertThat(reading.messages()).containsExactly("in:2: " + message);
  }

  @Test
  void aSummaryBeatsAccountingAndAMeanNeedsEveryGpu() throws Exception {
    JobFacts facts = withSummary(1);

    assertThat(facts.metric("cpu").avg()).isEqualTo(25);
    assertThat(facts.job().gpus()).isEqualTo(2);
    assertThat(facts.metric("gpu")).isNull();
    assertThat(facts.metric("gpu-least").atMost()).isTrue();
  }

  @Test
  void aSummaryThatLacksANodeIsNotUsed() throws Exception {
    assertThat(withSummary(2).metric("cpu").avg()).isEqualTo(60);
  }

  private static JobFacts withSummary(int nodes) throws Exception {
    String summary =
        """
        {"total_time": 100, "gpus": true, "nodes": {"g1": {"cpus": 2, "total_time": 50,
         "gpu_total_memory": {"0": 10, "1": 10}, "gpu_utilization": {"1": 9.5}}}}
        """;
    String comment = "JS1:" + Base64.getEncoder().encodeToString(Reading.gzip(summary));
    return Reading.of(
            "JobID|Elapsed|NCPUS|NNodes|TotalCPU|AdminComment\n1|00:01:40|2|"
                + nodes
                + "|02:00.000|"
                + comment)
        .facts();
  }
}
