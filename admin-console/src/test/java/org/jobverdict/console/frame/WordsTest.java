package org.jobverdict.console.frame;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "|–",
        "0|0 %",
        "0.01|<0.1 %",
        "2.34|2.3 %",
        "9.96|10 %",
        "99.97|99.9 %",
        "100|100 %",
        "1234|1,234 %"
      })
  void percentHidesNeitherALittleNorTheUnknown(Double value, String words) {
    assertThat(Words.percent(value).replace('\u00a0', ' ')).isEqualTo(words);
  }

  @ParameterizedTest
  @CsvSource({"59,59 s", "60,1 min", "7500,2 h 5 min", "90000,1 d 1 h"})
  void durationHasTwoUnitsAtMost(long seconds, String words) {
    assertThat(Words.duration(seconds).replace('\u00a0', ' ')).isEqualTo(words);
  }

  @Test
  void numberIsWithinFivePercentOfItsValue() {
    Random random = new Random(8);
    for (int i = 0; i < 2000; i++) {
      double value = Math.pow(10, 9 * random.nextDouble());
      assertThat(Double.parseDouble(Words.number(value).replace(",", "")) / value)
          .isBetween(0.95, 1.05);
    }
  }

  @Test
  void linkEncodesEveryValue() {
    assertThat(Link.to("/jobs/{}", "1+[2]/?").plus("a", "x").with("a", "b&c=d").plus("e", ""))
        .hasToString("/jobs/1%2B%5B2%5D%2F%3F?a=b%26c%3Dd");
  }
}
