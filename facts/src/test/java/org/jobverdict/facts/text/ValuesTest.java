package org.jobverdict.facts.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
  private final Random random = new Random(3);

  @Test
  void durationsComeBackFromSlurmsSpelling() {
    for (int round = 0; round < 5000; round++) {
      long millis = (long) Math.exp(random.nextDouble() * 28);
      long s = millis / 1000;
      String clock = "%02d:%02d:%02d".formatted(s / 3600 % 24, s / 60 % 60, s % 60);
      String text =
          s >= 86_400
              ? s / 86_400 + "-" + clock
              : s >= 3600 ? clock : clock.substring(3) + ".%03d".formatted(millis % 1000);

      assertThat(Durations.cpuTime(text))
          .as(text)
          .isCloseTo(s >= 3600 ? s : millis / 1000.0, within(1e-9));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "5",
        "1:2:3",
        "01:60:00",
        "1-02:03",
        "-01:00:00",
        "01:00:00.",
        "1:00:00:00",
        "01:0",
        "0.04"
      })
  void aMalformedDurationIsRefused(String text) {
    assertThatThrownBy(() -> Durations.cpuTime(text)).isInstanceOf(BadRecordException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0|0",
        "3140K|3215360",
        "312.50G|335544320000",
        "1,5M|1572864",
        "2 GiB|2147483648",
        "4g|4294967296",
        "77|77"
      })
  void sizesArePowersOf1024(String text, double bytes) {
    assertThat(Numbers.size(text, 1)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy-MM-dd'T'HH:mm:ss", "yyyy-MM-dd HH:mm:ss.SSS", "yyyy-MM-dd'T'HH:mm:ssXXX",
            "yyyy/M/d H:mm:ss",
        "dd.MM.yyyy HH:mm:ss", "d MMM yyyy HH:mm:ss", "MMMM d, yyyy h:mm:ss a", "dd-MMM-yy HH:mm:ss"
      })
  void timesComeBackFromAnySpelling(String pattern) {
    ZoneId zone = ZoneId.of("Asia/Kolkata");
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(zone);
    for (int round = 0; round < 500; round++) {
      Instant time = Instant.ofEpochSecond(1_000_000_000L + random.nextInt(1_000_000_000));

      assertThat(new Times(ReadOptions.in(zone)).parse(format.format(time))).isEqualTo(time);
    }
  }

  @Test
  void theOrderOfDayAndMonthIsGivenOrShownButNeverGuessed() {
    Times given = new Times(new ReadOptions(null, ZoneOffset.UTC, List.of(), null, DateOrder.MDY));
    Times shown = new Times(ReadOptions.in(ZoneOffset.UTC));

    assertThat(given.parse("4/5/2026 10:00")).isEqualTo("2026-04-05T10:00:00Z");
    assertThatThrownBy(() -> shown.parse("4/5/2026 10:00")).hasMessageContaining("--date-order");
    shown.learnOrderFrom("1,4/5/2026 10:00\n2,13/5/2026 10:00");
    assertThat(shown.parse("4/5/2026 10:00")).isEqualTo("2026-05-04T10:00:00Z");
  }

  @Test
  void linesMatchTheJdksAcrossBufferEdges() throws Exception {
    for (int round = 0; round < 20; round++) {
      StringBuilder text = new StringBuilder();
      random.ints(200_000, 0, 4).forEach(i -> text.append("\r\naé".charAt(i)));
      Lines lines =
          new Lines(new ByteArrayInputStream(text.toString().getBytes(StandardCharsets.UTF_8)));
      List<String> read = new ArrayList<>();
      for (Line line = lines.next(); line != null; line = lines.next()) {
        read.add(line.text());
      }

      assertThat(read).isEqualTo(text.toString().lines().toList());
    }
  }
}
