package org.jobverdict.facts.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.text.ReadProblem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names and submit lines hold delimiters and line breaks, which sacct does not escape. */
class FreeTextTest {
  private static final List<String> PIECES = List.of("a", "x y", "\"", "7", "é", ",", "#");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "JobID|JobName|User|State|Elapsed|SubmitLine|NCPUS",
        "JobID|User|State|Elapsed|NCPUS|JobName|SubmitLine",
        "JobID|SubmitLine|State|User|Elapsed|NCPUS|JobName|",
        "User|State|JobName|Elapsed|JobID|NCPUS|SubmitLine|"
      })
  void randomTextsComeBackWhole(String header) throws Exception {
    Random random = new Random(header.hashCode());
    for (int round = 0; round < 300; round++) {
      StringBuilder dump = new StringBuilder(header + "\n");
      List<List<Object>> expected = new ArrayList<>();
      for (int id = 1; id <= 3; id++) {
        String name = text(random, random.nextBoolean() ? "|" : "\nn");
        String command = "sbatch --wrap " + text(random, random.nextBoolean() ? "|" : "\nn");
        expected.add(List.of("" + id, name, command, "u1", 4));
        String row =
            header.replace("JobID", "" + id).replace("User", "u1").replace("State", "FAILED");
        dump.append(
                row.replace("Elapsed", "00:01:00")
                    .replace("NCPUS", "4")
                    .replace("JobName", name)
                    .replace("SubmitLine", command))
            .append('\n');
      }

      Reading reading = Reading.of(dump.toString());

      assertThat(reading.jobs())
          .as("%s%s", dump, reading.problems())
          .map(
              job ->
                  Arrays.<Object>asList(
                      job.id(), job.name(), job.commandLine(), job.user(), job.cores()))
          .isEqualTo(expected);
      assertThat(reading.problems()).as(dump.toString()).isEmpty();
    }
  }

  @Test
  void aScriptMayHoldBothDelimitersAndLineBreaks() throws Exception {
    String script = "sbatch --wrap sort a | uniq\n\n# next\ncat b | wc || true";

    for (String row : List.of("1|FAILED|4|n|%s\n", "1|FAILED|4|n|%s|\n")) {
      String header = "JobID|State|NCPUS|JobName|SubmitLine" + row.substring(row.indexOf("%s") + 2);
      assertThat(Reading.of(header + row.formatted(script)).only().commandLine()).isEqualTo(script);
    }
  }

  @Test
  void aBadRowIsNotMendedWithTheEmptyRowBelowIt() throws Exception {
    Reading reading = Reading.of("JobID|JobName|State|NCPUS\n1|a|FAILED|x\n|||\n");

    assertThat(reading.jobs()).isEmpty();
    assertThat(reading.problems()).extracting(ReadProblem::line).containsExactly(2L);
  }

  @Test
  void anAmbiguousLineIsRefusedNotGuessed() throws Exception {
    Reading reading = Reading.of("JobID|JobName|User|Comment\n1|a|b|u1|note\n2|a|u2|\n");

    assertThat(reading.ids()).containsExactly("2");
    assertThat(reading.messages())
        .singleElement()
        .asString()
        .startsWith("in:2: ")
        .contains("not clear which field is User");
  }

  @Test
  void aRowCutOffInItsNameDoesNotSwallowTheNext() throws Exception {
    Reading reading = Reading.of("JobID|JobName|State|NCPUS\n1|cut\n2|whole|FAILED|4\n");

    assertThat(reading.jobs()).extracting(JobRecord::name).containsExactly("whole");
    assertThat(reading.messages()).containsExactly("in:2: expected 4 fields, but found 2");
  }

  @Test
  void aDamagedRowIsNotTakenForMoreOfASubmitLine() throws Exception {
    Reading reading =
        Reading.of("JobID|State|NCPUS|SubmitLine\n1|FAILED|4|sbatch --wrap x\n2|FAI\n");

    assertThat(reading.jobs().get(0).commandLine()).isEqualTo("sbatch --wrap x");
    assertThat(reading.problems()).extracting(ReadProblem::line).containsExactly(3L);
  }

  @Test
  void aStrayLineAfterAPlainNameIsPointedOut() throws Exception {
    Reading reading = Reading.of("JobID|NCPUS|JobName\n1|4|run\nstray words\n2|4|run\n");

    assertThat(reading.ids()).containsExactly("1", "2");
    assertThat(reading.problems()).extracting(ReadProblem::line).containsExactly(3L);
  }

  @Test
  void aQuotedCellMaySpanLines() throws Exception {
    JobRecord job = Reading.of("JobID,JobName,NCPUS\n1,\"a,\"\"b\"\"\nc\",4\n").only();

    assertThat(job.name()).isEqualTo("a,\"b\"\nc");
  }

  /** No line of it starts like a row, and it has no blanks at its edges, which are not kept. */
  private static String text(Random random, String trouble) {
    StringBuilder text = new StringBuilder("t");
    for (int left = random.nextInt(5); left > 0; left--) {
      text.append(random.nextInt(3) == 0 ? trouble : PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.append('z').toString();
  }
}
