package org.jobverdict.facts.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.SequenceInputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.text.ReadOptions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One dump, printed and saved in many ways, always gives the same jobs. */
class SacctFormsTest {
  private static final String HEADER =
      "JobID|User|JobName|State|Submit|Start|Elapsed|NodeList|NTasks|ReqTRES|AllocTRES|TotalCPU|MaxRSS\n";
  private static final String ROWS =
      """
      7|u1|relax|COMPLETED|2026-05-14T09:55:00|2026-05-14T10:00:00|01:00:00|cn[01,03]||cpu=4,node=2|cpu=4,mem=8G,node=2|03:00:00|
      7.batch||batch|COMPLETED|2026-05-14T10:00:00|2026-05-14T10:00:00|01:00:00|cn01|1||cpu=2,mem=4G,node=1|00:01.500|1024K
      7.0||app|COMPLETED|2026-05-14T10:00:05|2026-05-14T10:00:05|00:59:55|cn[01,03]|4||cpu=4,mem=8G,node=2|02:59:58|1G
      8_1|u2|Расчёт|CANCELLED by 12|2026-05-04T09:55:00|2026-05-04T10:00:00|1-00:20:00|g1||cpu=1,node=1|cpu=2,gres/gpu=1,node=1|20:00.250|
      """;
  private static final String DUMP = HEADER + ROWS;

  @Test
  void theCleanDumpHasItsFigures() throws Exception {
    List<JobRecord> jobs = Reading.of(DUMP).clean();

    assertThat(jobs).extracting(JobRecord::id).containsExactly("7", "8_1");
    assertThat(jobs.get(0).nodes()).containsExactly("cn01", "cn03");
    assertThat(jobs.get(0).usage().stepMemoryBytes()).isEqualTo(4L << 30);
    assertThat(jobs.get(1).state()).isEqualTo(JobState.CANCELLED);
    assertThat(jobs.get(1).elapsedSeconds()).isEqualTo(87_600);
    assertThat(jobs.get(1).usage().cpuSeconds()).isEqualTo(1200.25);
  }

  static Stream<Named<String>> forms() {
    return Stream.of(
        Named.of("-p", DUMP.replace("\n", "|\n")),
        Named.of("-p under a header added by hand", HEADER + ROWS.replace("\n", "|\n")),
        Named.of("CRLF", DUMP.replace("\n", "\r\n")),
        Named.of("CR", DUMP.replace("\n", "\r")),
        Named.of("byte-order mark", "\ufeff" + DUMP),
        Named.of("no final newline", DUMP.strip()),
        Named.of("lower-case header", HEADER.toLowerCase(Locale.ROOT) + ROWS),
        Named.of(
            "spaced header",
            HEADER.replace("JobID", "Job ID").replace("JobName", "job_name") + ROWS),
        Named.of("padded cells", DUMP.replace("|", " | ")),
        Named.of(
            "prompts", "[u1@login ~]$ sacct -P -o User,JobID,State\n" + DUMP + "[u1@login ~]$ \n"),
        Named.of(
            "title and empty rows", "Jobs of May\n\n" + DUMP.replace("\n", "\n\n||||||||||||\n")),
        Named.of("joined twice", DUMP + "$ sacct -P\nSecond try\n" + DUMP.replace('|', '\t')),
        Named.of("Unix times", DUMP.replace("2026-05-14T09:55:00", "1778752500")),
        Named.of("--noconvert", DUMP.replace("|1G", "|1073741824").replace("mem=8G", "mem=8192M")),
        Named.of("CSV", csv(DUMP, ",", cell -> cell.contains(",") ? '"' + cell + '"' : cell)),
        Named.of("CSV, all quoted", csv(DUMP, ";", cell -> '"' + cell + '"')),
        Named.of("CSV with empty columns", DUMP.replace("|", ";").replace("\n", ";;;\n")),
        Named.of("step 7.0 saved as 7", DUMP.replace("7.0|", "7|")),
        Named.of("decimal commas", DUMP.replace("00.250", "00,250").replace("01.500", "01,500")),
        Named.of("US dates", DUMP.replaceAll("2026-05-0?(\\d+)T", "5/$1/2026 ")),
        Named.of("British dates", DUMP.replaceAll("2026-05-(\\d+)T", "$1/05/2026 ")),
        Named.of("German dates", DUMP.replaceAll("2026-05-(\\d+)T", "$1.05.26 ")),
        Named.of("durations as times of day", DUMP.replace("|01:00:00|", "|1:00:00 AM|")),
        Named.of("whole lines as CSV cells", DUMP.replaceAll("(?m)^.*,.*$", "\"$0\"")),
        Named.of(
            "lines cut at commas and padded",
            HEADER.replace("\n", ",,,,\n") + ROWS.replace("\n", ",,\n")));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void anotherFormGivesTheSameJobs(String form) throws Exception {
    assertThat(Reading.of(form).clean()).isEqualTo(Reading.of(DUMP).jobs());
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", "\u001f", "☃", "|#", "@@", "~"})
  void anyDelimiterIsFoundWithOrWithoutAHeader(String delimiter) throws Exception {
    List<JobRecord> expected = Reading.of(DUMP).jobs();
    ReadOptions columns = Reading.withColumns(HEADER.strip().replace('|', ','));

    assertThat(Reading.of(DUMP.replace("|", delimiter)).clean()).isEqualTo(expected);
    assertThat(Reading.of(ROWS.replace("|", delimiter), columns).clean()).isEqualTo(expected);
  }

  @Test
  void columnsAndRowsMayStandInAnyOrder() throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 100; round++) {
      List<Integer> order = new ArrayList<>(IntStream.range(0, 13).boxed().toList());
      Collections.shuffle(order, random);
      List<String> lines = new ArrayList<>();
      for (String line : DUMP.lines().toList()) {
        String[] cells = line.split("\\|", -1);
        lines.add(order.stream().map(i -> cells[i]).collect(Collectors.joining("|")));
      }
      Collections.shuffle(lines.subList(1, lines.size()), random);

      assertThat(Reading.of(String.join("\n", lines)).clean())
          .containsExactlyInAnyOrderElementsOf(Reading.of(DUMP).jobs());
    }
  }

  @Test
  void joinedGzipFilesAreReadWholeFromAPipe() throws Exception {
    var pipe =
        new SequenceInputStream(
            new ByteArrayInputStream(Reading.gzip(HEADER)),
            new ByteArrayInputStream(Reading.gzip(ROWS)));

    assertThat(Reading.of(pipe, Reading.UTC).clean()).isEqualTo(Reading.of(DUMP).jobs());
  }

  @Test
  void optionsSetTheClusterAndTheZone() throws Exception {
    var options = new ReadOptions("alpha", ZoneId.of("Europe/Berlin"), List.of(), null, null);

    JobRecord job = Reading.of(DUMP, options).clean().get(0);

    assertThat(job.cluster()).isEqualTo("alpha");
    assertThat(job.start()).isEqualTo(Instant.parse("2026-05-14T08:00:00Z"));
  }

  @Test
  void fixedWidthIsMeasuredInBytesAndCutValuesAreUnknown() throws Exception {
    String dump =
        """
        JobID           JobName      State      NCPUS  AllocTRES     MaxRSS
        ------------ ---------- ---------- ---------- ---------- ----------
        12345678     Расч 1 CANCELLED+          4 billing=4+
        12345678.ba+      batch OUT_OF_ME+          4 cpu=4,mem+      2048K
        12345678_12+        cut  COMPLETED          4
        9                   a
        b  COMPLETED          2
        """;

    Reading reading = Reading.of(dump);

    assertThat(reading.jobs()).extracting(JobRecord::name).containsExactly("Расч 1", "a\nb");
    assertThat(reading.jobs().get(0).gpus()).isNull();
    assertThat(reading.jobs().get(0).usage().stepMemoryBytes()).isEqualTo(2 << 20);
    assertThat(reading.messages())
        .containsExactly(
            "in:3: AllocTRES was cut to fit its column, and counts as unknown wherever it is; run sacct with -P",
            "in:5: JobID: \"12345678_12+\" was cut to fit its column; run sacct with -P");
  }

  @Test
  void fixedWidthWithoutAHeaderTakesWidthsFromTheColumns() throws Exception {
    String row = "%-12s %20s %10s %10s \n".formatted("5", "a b", "00:10:00", "3");

    JobRecord job = Reading.of(row, Reading.withColumns("JobID,JobName%20,Elapsed,NCPUS")).only();

    assertThat(List.of(job.name(), job.elapsedSeconds(), job.cores()))
        .containsExactly("a b", 600L, 3);
  }

  @Test
  void aByteThatIsNoUtf8CostsOneCharacter() throws Exception {
    byte[] bytes = "JobID|JobName|NCPUS\n1|caf?|2\n".getBytes(UTF_8);
    bytes[25] = (byte) 0xe9;

    assertThat(Reading.of(new ByteArrayInputStream(bytes), Reading.UTC).only().name())
        .isEqualTo("caf\ufffd");
  }

  private static String csv(String dump, String delimiter, UnaryOperator<String> quoting) {
    return dump.lines()
        .map(
            line ->
                Stream.of(line.split("\\|", -1))
                    .map(quoting)
                    .collect(Collectors.joining(delimiter)))
        .collect(Collectors.joining("\r\n"));
  }
}
