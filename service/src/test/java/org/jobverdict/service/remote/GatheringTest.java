package org.jobverdict.service.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.ValueKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatheringTest {
  private static final SeriesKey KEY = new SeriesKey("cn1", "load", "", "");
  private final History history = new History(7200, 1);
  private final List<SeriesKey> absurd = new ArrayList<>();

  @Test
  void steadyCounterGivesItsRateAndNothingInAGapHoweverItIsSliced() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      int interval = 5 + random.nextInt(116);
      int step = 1 + random.nextInt(120);
      int gapFrom = 2000 + random.nextInt(2000);
      int gapTo = gapFrom + 600;
      Gathering gathering = new Gathering(history.query(step, "cn1"), absurd::add);
      Samples slice = new Samples();
      long reset = -1_000_000;
      for (int second = -300; second < 7500; second += interval) {
        long millis = 1000L * second + random.nextInt(500);
        reset = random.nextInt(50) == 0 && millis - reset > 3000L * interval ? millis : reset;
        if (second < gapFrom || second > gapTo) {
          slice.add(1000 * history.start + millis, 3 * (millis - reset) / 1000.0);
        }
        if (random.nextInt(10) == 0) {
          gathering.add(KEY, "", slice, ValueKind.COUNTER, rate -> rate);
          // As when a later request fails, and the slice is asked for again.
          slice = random.nextBoolean() ? slice : new Samples();
        }
      }
      gathering.add(KEY, "", slice, ValueKind.COUNTER, rate -> rate);

      Series rates = gathering.series().findFirst().orElseThrow();
      int width = rates.stepSeconds();
      assertThat(History.means(rates)).as("seed %d", seed).containsExactly(3);
      assertThat(Arrays.stream(history.times(rates)))
          .as("seed %d", seed)
          .noneMatch(second -> second > gapFrom && second + width < gapTo)
          .hasSizeGreaterThan(5000 / width);
    }
  }

  @ParameterizedTest
  @CsvSource({"9, false", "11, true"})
  void aSeriesThatIsMostlyAbsurdIsLeftOutAndToldOf(int ofTwenty, boolean leftOut) {
    Gathering gathering = new Gathering(history.query(10, "cn1"), absurd::add);
    Samples samples = new Samples();
    for (int i = 0; i < 20; i++) {
      samples.add(1000 * (history.start + 10 * i), i < ofTwenty ? 9000 : 0);
    }
    gathering.add(KEY, "", samples, ValueKind.GAUGE, value -> value > 100 ? Double.NaN : value);

    assertThat(gathering.series()).hasSize(leftOut ? 0 : 1);
    assertThat(absurd).isEqualTo(leftOut ? List.of(KEY) : List.of());
  }

  @Test
  void twoStrayReadingsDoNotCoverTheTimeBetweenThem() {
    Gathering gathering = new Gathering(history.query(10, "cn1"), absurd::add);
    Samples stray = new Samples();
    stray.add(1000 * history.start, 0);
    stray.add(1000 * (history.start + 500), 0);
    gathering.add(KEY, "", stray, ValueKind.GAUGE, value -> value);

    assertThat(history.times(gathering.series().findFirst().orElseThrow())).containsExactly(0, 500);
  }
}
