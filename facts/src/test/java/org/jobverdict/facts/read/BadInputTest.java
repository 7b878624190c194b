package org.jobverdict.facts.read;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.sacct.ColumnHint;
import org.jobverdict.facts.sacct.SacctColumns;
import org.jobverdict.facts.text.Lines;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.UnreadableInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      value = {
        "'' -> is empty; expected",
        "Dear all, the job queue is long. -> is not a job file; expected",
        "name,price -> is not a job file",
        "print(JobID) -> is not a job file",
        "User|State|Elapsed -> has no JobID column",
        "12|u1|COMPLETED -> name its columns with --columns",
        "{\"name\": \"app\", \"version\": \"1.0\"} -> holds no job",
        "{\"jobs\": [{\"job_id\": 1, \"job_state\": \"RUNNING\"}]} -> expected accounting",
        "{\"errors\": [{\"error\": \"Access denied\"}]} -> Access denied"
      })
  void anInputWithoutJobsIsRefusedInOneSentence(String text, String words) {
    assertThatThrownBy(() -> Reading.of(text))
        .isInstanceOf(UnreadableInputException.class)
        .hasMessageContaining(words)
        .hasMessageEndingWith(".")
        .hasMessageNotContaining("\n");
  }

  @Test
  void linesAboveTheHeaderAreCountedUpToALimitThatTheRefusalNames() throws Exception {
    String dump = "JobID|State\n1|FAILED\n";

    assertThat(Reading.of("x\n".repeat(100) + dump).ids()).containsExactly("1");
    for (String above : new String[] {"x\n", "12|u1|COMPLETED\n"}) {
      assertThatThrownBy(() -> Reading.of(above.repeat(101) + dump))
          .hasMessageContaining("limit of 100 lines");
    }
    assertThatThrownBy(() -> Reading.of("x\n".repeat(101), Reading.withColumns("JobID,State")))
        .hasMessageContaining("limit of 100 lines");
  }

  @ParameterizedTest
  @CsvSource({"JobID|State|JobName, 1|FAILED|a, z", "JobID|JobName|State, 1|a, z|FAILED"})
  void aRowOfTooManyLinesNamesTheLimit(String header, String first, String last) throws Exception {
    Reading reading = Reading.of(header + "\n" + first + "\n" + "x\n".repeat(1002) + last + "\n");

    assertThat(reading.problems())
        .filteredOn(problem -> problem.line() == 2)
        .singleElement()
        .asString()
        .contains("limit of 1,000 lines");
  }

  @Test
  void binaryAndUtf16AreRefused() {
    var in = new ByteArrayInputStream("JobID|State\n1|FAILED\n".getBytes(UTF_16));

    assertThatThrownBy(() -> Reading.of(in, Reading.UTC)).hasMessageContaining("is not UTF-8 text");
  }

  @Test
  void wrongColumnsAreRefusedWithTheFirstFault() {
    assertThatThrownBy(() -> Reading.of("1|u1|FAILED\n", Reading.withColumns("JobID,State,User")))
        .hasMessageContaining("line 1: State: \"u1\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      value = {
        "x|FAILED|None|00:01:00|1|n1 -> JobID: \"x\" is not a job id",
        "2|DONE|None|00:01:00|1|n1 -> State: \"DONE\"",
        "2|FAILED|4/5/2026 10:00|00:01:00|1|n1 -> give --date-order",
        "2|FAILED|46146.41|00:01:00|1|n1 -> Start: \"46146.41\" is not a date",
        "2|FAILED|None|1:30|1|n1 -> may be hours or minutes",
        "2|FAILED|None|00:01:00|1,024|n1 -> NCPUS: \"1,024\"",
        "2|FAILED|None|00:01:00|2.000|n1 -> may be thousands",
        "2|FAILED|None|00:01:00|-1|n1 -> NCPUS: \"-1\"",
        "2|FAILED|None|00:01:00|1|n[1-999999999999] -> limit of 200,000 hosts",
        "2|FAILED -> expected 6 fields, but found 2"
      })
  void aBadLineIsNamedAndTheRestAreRead(String line, String words) throws Exception {
    String row = "|FAILED|None|00:01:00|1|n1\n";

    Reading reading =
        Reading.of("JobID|State|Start|Elapsed|NCPUS|NodeList\n1" + row + line + "\n3" + row);

    assertThat(reading.ids()).containsExactly("1", "3");
    assertThat(reading.messages()).singleElement().asString().startsWith("in:3: ").contains(words);
  }

  @Test
  void aLinePastTheLimitCostsThatLine() throws Exception {
    Reading reading =
        Reading.of("JobID|JobName\n1|" + "x".repeat(Lines.MAX_LINE_BYTES) + "\n2|y\n");

    assertThat(reading.ids()).containsExactly("2");
    assertThat(reading.messages()).containsExactly("in:2: " + Lines.TOO_LONG);
  }

  @Test
  void rowsAboveTheFirstHeaderAreNotDroppedInSilence() throws Exception {
    Reading reading = Reading.of("1|u1|FAILED\nJobID|User|State\n2|u1|FAILED\n");

    assertThat(reading.messages()).singleElement().asString().startsWith("in:1: ");
  }

  @Test
  void aCutOffGzipKeepsTheJobsBeforeTheCut() throws Exception {
    byte[] whole =
        Reading.gzip(
            "JobID|NCPUS\n"
                + IntStream.range(0, 100_000)
                    .mapToObj(i -> i + "|128\n")
                    .collect(Collectors.joining()));

    Reading reading =
        Reading.of(new ByteArrayInputStream(Arrays.copyOf(whole, whole.length / 2)), Reading.UTC);

    assertThat(reading.jobs())
        .hasSizeBetween(10_000, 90_000)
        .extracting(JobRecord::cores)
        .containsOnly(128);
    assertThat(reading.messages()).singleElement().asString().contains("gzip data is cut off");
  }

  @Test
  void aSummaryPastTheLimitIsLeftOut() throws Exception {
    String bomb = Base64.getEncoder().encodeToString(Reading.gzip(" ".repeat(9 << 20)));

    Reading reading = Reading.of("JobID|AdminComment\n1|JS1:" + bomb + "\n2|JS1:H4sI\n");

    assertThat(reading.ids()).containsExactly("1", "2");
    assertThat(reading.messages().get(0)).contains("limit of 8 MiB");
    assertThat(reading.messages().get(1)).contains("cut off or damaged");
  }

  @Test
  void jsonPastItsLimitsIsNamed() throws Exception {
    String deep = "{\"id\": 1}\n{\"id\": 2, \"name\": " + "[".repeat(5000) + "}\n{\"id\": 3}";
    String large = "[{\"id\": 1}, {\"id\": 2, \"script\": \"" + "x".repeat(9 << 20) + "\"}]";

    assertThat(Reading.of(deep).messages())
        .containsExactly("in:2: the JSON is nested deeper than the limit of 32 levels");
    assertThat(Reading.of(deep).ids()).containsExactly("1", "3");
    assertThat(Reading.of(large).messages()).singleElement().asString().contains("limit of 8 MiB");
  }

  @Test
  void fewColumnsGiveHintsAndTheBestGiveNone() throws Exception {
    assertThat(Reading.of("JobID|State|Start|End\n").reader().hints())
        .startsWith(new ColumnHint("TotalCPU,NCPUS", "CPU use"));
    assertThat(Reading.of(String.join("|", SacctColumns.BEST)).reader().hints()).isEmpty();
  }

  @Test
  void damagedInputNeverCrashes() throws Exception {
    List<String> sound =
        List.of(
            "JobID|JobName|State|Start|Elapsed|NodeList|ReqMem|AllocTRES|TotalCPU|TRESUsageInTot\n"
                + "1_[1-5%2]|a|PENDING|None|00:00:00|None assigned|2Gc||00:00:00|\n"
                + "1_2|a|FAILED|2026-05-04T10:00:00|1-01:00:00|n[1-2]|2Gn|cpu=2,gres/gpu:a=1|01:02.500|\n"
                + "1_2.0|a|FAILED|1778752500|01:00:00|n1|||01:02.500|cpu=00:01:00,gres/gpuutil=9,mem=1.5G\n",
            "JobID         Elapsed      NCPUS\n---------- ---------- ----------\n1            00:01:00          2\n",
            JsonFormsTest.OWN,
            JsonFormsTest.slurm("\"FAILED\"", "60", "0"));
    Random random = new Random(7);
    int read = 0;
    for (int round = 0; round < 4000; round++) {
      byte[] bytes = sound.get(round % sound.size()).getBytes(UTF_8);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        bytes[random.nextInt(bytes.length)] = bytes[random.nextInt(bytes.length)];
      }
      try {
        for (JobRecord job : Reading.of(new ByteArrayInputStream(bytes), Reading.UTC).jobs()) {
          assertThat(JobFacts.of(job).metrics()).allMatch(metric -> metric.avg() >= 0);
          assertThat(job.nodes()).doesNotContain("");
          read++;
        }
      } catch (UnreadableInputException e) {
        assertThat(e.getMessage()).doesNotContain("Exception");
      }
    }
    assertThat(read).isGreaterThan(1000);
  }

  @Test
  void jobsOfSeveralClustersUnderOneNameGetOneWarning() throws Exception {
    ReadOptions named = new ReadOptions("main", ZoneOffset.UTC, List.of(), null, null);
    String slurm = "{\"job_id\": %d, \"cluster\": \"%s\", \"time\": {}}\n";
    String own = "{\"id\": \"%d\", \"cluster\": \"%s\"}\n";
    for (String form : List.of("%d|%s|FAILED\n", slurm, own)) {
      String one =
          (form.startsWith("{") ? "\n" : "JobID|Cluster|State\n")
              + form.formatted(1, "east")
              + form.formatted(2, "east");
      String three = one + form.formatted(3, "west") + form.formatted(4, "north");

      assertThat(Reading.of(one, named).clean()).hasSize(2);
      assertThat(Reading.of(three).clean()).hasSize(4);
      assertThat(Reading.of(three, named).messages())
          .singleElement()
          .asString()
          .contains(":4:", "\"east\" and \"west\"", "\"main\"");
    }
  }
}
