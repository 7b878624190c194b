package org.jobverdict.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoClusterTest {
  @Test
  void committedDemoIsWhatTheGeneratorWrites() throws IOException {
    assertThat(Files.readString(Path.of("demo.psv"))).isEqualTo(dump(300, 1));
  }

  @Test
  void anotherSeedGivesOtherJobs() throws IOException {
    assertThat(dump(20, 2)).isNotEqualTo(dump(20, 1));
  }

  @Test
  void writesExactlyTheJobsAskedForEvenWhereAnArrayIsCutShort() throws IOException {
    for (int jobs = 0; jobs < 140; jobs++) {
      List<String[]> rows = dump(jobs, 3).lines().skip(1).map(row -> row.split("\\|", -1)).toList();
      assertThat(rows).allMatch(row -> row.length == 28);
      assertThat(rows.stream().map(row -> row[1]).filter(rawId -> !rawId.contains(".")))
          .hasSize(jobs)
          .doesNotHaveDuplicates();
    }
  }

  private static String dump(int jobs, long seed) throws IOException {
    StringWriter text = new StringWriter();
    DemoCluster.write(jobs, seed, text);
    return text.toString();
  }
}
