package org.jobverdict.facts.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However helpers come and go, a long dump gives what one thread alone would read. */
class HelpedReadingTest {
  private static final int JOBS = 6000;
  private static final String START = "2026-05-04T10:00:00";

  @ParameterizedTest
  @ValueSource(strings = {"", "|"})
  void rowsThatDependOnTheirNeighbours(String closing) throws Exception {
    List<Object> alone = assertSameWithHelpers(untidyDump(closing).getBytes(UTF_8));

    assertThat(alone.toString()).contains("expected 7 fields", "first\nsecond", "day or the month");
  }

  @Test
  void aCutOffGzipFileKeepsEveryJobBeforeTheCut() throws Exception {
    byte[] whole = Reading.gzip(untidyDump(""));

    List<Object> alone = assertSameWithHelpers(Arrays.copyOf(whole, whole.length * 9 / 10));

    assertThat(alone.toString()).contains("the jobs before that point were read");
  }

  private static List<Object> assertSameWithHelpers(byte[] input) throws Exception {
    List<Object> alone = read(input, null);
    AtomicInteger asked = new AtomicInteger();
    Executor never = task -> asked.incrementAndGet();
    for (Executor helpers : List.of(never, Runnable::run, ForkJoinPool.commonPool())) {
      assertThat(read(input, helpers)).isEqualTo(alone);
    }
    assertThat(asked).hasValueGreaterThan(10);
    return alone;
  }

  /** Its problems, runs and steps, in order. */
  private static List<Object> read(byte[] input, @Nullable Executor helpers) throws Exception {
    List<Object> found = new ArrayList<>();
    JobReader reader = new JobReader(Reading.UTC, found::add, helpers);
    reader.read("in", new ByteArrayInputStream(input));
    for (int i = 0; i < reader.table().size(); i++) {
      found.addAll(reader.table().runs(i));
      found.addAll(reader.table().steps(i));
    }
    return found;
  }

  /** Half-way, two columns change places, and later a date shows that the day comes first. */
  private static String untidyDump(String closing) {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("JobID|User|Start|Elapsed|NCPUS|NTasks|JobName"));
    for (int id = 1; id <= JOBS; id++) {
      if (id == JOBS / 2) {
        lines.add("JobID|User|Start|Elapsed|NTasks|NCPUS|JobName");
      }
      String start = id > JOBS / 2 && id % 50 == 0 ? "04/05/2026 10:00" : START;
      String job = id + "|ann|" + (id == JOBS * 3 / 4 ? "25/05/2026 10:00" : start) + "|01:00:00|";
      String step = "||" + START + "|00:10:00|4|2|step";
      lines.addAll(
          switch (random.nextInt(10)) {
            case 0 -> List.of(job + "4||a|name");
            case 1 -> List.of(job + "4||first\nsecond");
            case 2 -> List.of(job + "4||lost its zero", id + step);
            case 3 -> List.of(job + "4||twice", job + "8||twice");
            case 4 -> List.of(job + "many||bad", id + "|short");
            default -> List.of(job + "4||plain", id + ".batch" + step, id + ".0" + step);
          });
    }
    return String.join(closing + "\n", lines) + closing + "\n";
  }
}
