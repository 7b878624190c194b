package org.jobverdict.service.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.jobverdict.service.series.Sender.START;
import static org.jobverdict.service.series.Sender.points;

import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.Figures.Figure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HourTest {
  private static final SeriesKey KEY = new SeriesKey("n1", "x", "é", "");

  private static List<String> figures(ValueKind kind, int... secondsAndValues) {
    Readings readings = new Readings(kind);
    for (int i = 0; i < secondsAndValues.length; i += 2) {
      readings.add(START + secondsAndValues[i], secondsAndValues[i + 1]);
    }
    return points(readings.figures(START, START + 3600).series(KEY)).stream()
        .map(point -> point.replaceFirst("\\.0 .*", ""))
        .toList();
  }

  @Test
  void aCounterSpansLostReadingsButNeitherAResetNorALongSilence() {
    assertThat(figures(ValueKind.COUNTER, 0, 0, 10, 10, 30, 70, 40, 5, 50, 45, 60, 45, 421, 900))
        .containsExactly("0 1", "10 3", "20 3", "40 4", "50 0");
  }

  @Test
  void aFigureOfOneIntervalStandsBeforeItsReadingAndNoFurther() {
    int[] readings = {0, 99, 10, 20, 20, 30, 30, 40, 100, 50};
    assertThat(figures(ValueKind.INTERVAL_MEAN, readings))
        .containsExactly("0 20", "10 30", "20 40", "90 50");
    assertThat(figures(ValueKind.INTERVAL_SUM, readings))
        .containsExactly("0 2", "10 3", "20 4", "90 5");
  }

  @Test
  void aShortTaskStaysShortInACoarseTier() {
    Figures figures = new Figures(0);
    figures.add(START + 580, 40, 1);
    Series series = figures.rolledUp(600).series(KEY);
    assertThat(series.second(0)).isEqualTo(START + 580);
    assertThat(series.until(series.size() - 1)).isEqualTo(START + 620);
  }

  @ParameterizedTest
  @EnumSource
  void storingAndRollingUpKeepTimeMeanAndExtremes(ValueKind kind) {
    Random random = new Random(6);
    for (int run = 0; run < 100; run++) {
      Hour whole = new Hour("n1", START);
      Hour pieced = new Hour("n1", START);
      List<Hour> pieces = IntStream.range(0, 3).mapToObj(i -> new Hour("n1", START)).toList();
      int step = 1 + random.nextInt(300);
      double value = 0;
      for (long at = START; at < START + 3960; at += step * (random.nextInt(20) == 0 ? 3L : 1)) {
        value = random.nextInt(30) == 0 ? 0 : value + random.nextInt(1 << 10) / 4.0;
        for (Hour hour :
            List.of(whole, pieces.get(random.nextInt(3)), pieces.get(random.nextInt(3)))) {
          hour.readings(KEY, kind).add(at, value);
        }
      }
      pieces.forEach(piece -> pieced.add(piece.bytes(), key -> true));
      List<Figure> exact = whole.figures(UnaryOperator.identity()).get(KEY).all();
      assertThat(pieced.figures(UnaryOperator.identity()).get(KEY).all()).isEqualTo(exact);

      byte[] stored = RolledHour.of(pieced, 60).bytes();
      List<Figure> rolled = RolledHour.read("n1", 60, stored, key -> true).series().get(KEY).all();
      assertThat(rolled.stream().mapToInt(Figure::length).sum())
          .isEqualTo(exact.stream().mapToInt(Figure::length).sum());
      assertThat(area(rolled)).isCloseTo(area(exact), withinPercentage(1e-4));
      DoubleSummaryStatistics range =
          exact.stream().mapToDouble(figure -> (float) figure.mean()).summaryStatistics();
      assertThat(rolled.stream().mapToDouble(Figure::min).min()).hasValue(range.getMin());
      assertThat(rolled.stream().mapToDouble(Figure::max).max()).hasValue(range.getMax());
    }
  }

  private static double area(List<Figure> figures) {
    return figures.stream().mapToDouble(figure -> figure.mean() * figure.length()).sum();
  }

  @Test
  void aWriteHasALimitOfSeries() {
    Batch batch = new Batch(Instant.ofEpochSecond(START), needed -> {});
    IntStream.range(0, Batch.MAX_SERIES)
        .forEach(
            i -> batch.add(new SeriesKey("n1", "x", "" + i, ""), ValueKind.GAUGE, START - 1, 1));
    assertThatThrownBy(() -> batch.add(KEY, ValueKind.GAUGE, START - 1, 1))
        .hasMessageContaining("smaller batches");
  }
}
