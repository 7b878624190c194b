package org.jobverdict.rules.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IsoTimeTest {
  @Test
  void anyTimeIsWrittenAsTheJdkWritesIt() {
    Random random = new Random(7);
    for (int i = 0; i < 5000; i++) {
      Instant time =
          Instant.ofEpochSecond(
              random.nextLong(-10_000_000_000L, 300_000_000_000L), i % 10 == 0 ? i : 0);
      assertThat(IsoTime.of(time)).isEqualTo(time.toString());
    }
  }
}
