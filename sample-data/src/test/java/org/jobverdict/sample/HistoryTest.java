package org.jobverdict.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryTest {
  private final History history = new History(100_000, Instant.parse("2026-06-01T00:00:00Z"));

  private String dump(long firstNumber) throws IOException {
    StringWriter text = new StringWriter();
    history.write(firstNumber, 1000, text);
    return text.toString();
  }

  @Test
  void everyTenthNumberIsTheIdOfAJob() throws IOException {
    List<String> ids =
        dump(1)
            .lines()
            .skip(1)
            .map(row -> row.substring(0, row.indexOf('|')))
            .filter(id -> !id.contains("."))
            .toList();

    assertThat(ids)
        .hasSize(1000)
        .doesNotHaveDuplicates()
        .anyMatch(id -> id.contains("_"))
        .containsAll(IntStream.rangeClosed(1, 100).mapToObj(tenth -> tenth + "0").toList());
  }

  @Test
  void onlyTheNewestJobsAreUnfinished() throws IOException {
    assertThat(dump(1)).isEqualTo(dump(1)).doesNotContain("RUNNING", "PENDING");
    assertThat(dump(99_001)).contains("RUNNING", "PENDING");
  }
}
