package org.jobverdict.service.series;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** The fuzz target for a write in line protocol. */
public final class WriteTarget {
  private static final SeriesMapping PRESETS = SeriesMapping.presets();
  private static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);

  private WriteTarget() {}

  public static boolean accepts(byte[] input) {
    Lines lines =
        new Lines(
            new String(input, UTF_8), PRESETS, TimeUnit.SECONDS, new Batch(NOW, needed -> {}));
    for (Hour hour : lines.batch().hours()) {
      Hour stored = new Hour(hour.node(), hour.start());
      stored.add(hour.bytes(), key -> true);
      assertThat(stored.readingCount()).isEqualTo(hour.readingCount());
      stored.figures(figures -> figures);
    }
    return lines.complaints().isEmpty() && !lines.batch().hours().isEmpty();
  }
}
