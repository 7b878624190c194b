package org.jobverdict.service.series;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;

/** The gauges or rates of one series, each with the seconds that it covers. Not thread-safe. */
final class Figures {
  /** Steps that are at least this full are shown as if they were whole. */
  private static final double FULL = 0.9;

  /** Otherwise the time covered is cut into at least this many points, to show its extent. */
  private static final int FEWEST_POINTS = 20;

  /** If it stands for readings with gaps between them, its length leaves those out. */
  record Figure(long second, int length, double mean, double min, double max) {
    Figure plus(Figure other) {
      int both = length + other.length;
      double low = Math.min(min, other.min);
      double high = Math.max(max, other.max);
      double average = (length * mean + other.length * other.mean) / both;
      return new Figure(second, both, Math.max(low, Math.min(high, average)), low, high);
    }

    /** Of two accounts of the same step, the fuller, with the extremes of both. */
    Figure or(Figure other) {
      Figure fuller = other.length > length ? other : this;
      return new Figure(
          fuller.second,
          fuller.length,
          fuller.mean,
          Math.min(min, other.min),
          Math.max(max, other.max));
    }
  }

  private final List<Figure> all = new ArrayList<>();
  private int step;

  /** The step is 0 for figures that each stand for one reading. */
  Figures(int step) {
    this.step = step;
  }

  List<Figure> all() {
    return all;
  }

  /** NaN is left out. */
  void add(long second, int length, double value) {
    if (!Double.isNaN(value)) {
      all.add(new Figure(second, length, value, value, value));
    }
  }

  void add(Figure figure) {
    all.add(figure);
  }

  Figures addAll(Figures later) {
    all.addAll(later.all);
    step = Math.max(step, later.step);
    return this;
  }

  /** Those that reach into a period, both ends included. */
  Figures within(long from, long to) {
    all.removeIf(figure -> figure.second > to || figure.second + figure.length <= from);
    return this;
  }

  /** One for each step of that many seconds, with the mean over time. */
  Figures rolledUp(int seconds) {
    all.sort(Comparator.comparingLong(Figure::second));
    Figures rolled = new Figures(seconds);
    for (Figure figure : all) {
      long end = figure.second + figure.length;
      for (long at = figure.second; at < end; ) {
        long until = Math.min(end, (at / seconds + 1) * seconds);
        rolled.join(new Figure(at, (int) (until - at), figure.mean, figure.min, figure.max));
        at = until;
      }
    }
    return rolled;
  }

  private void join(Figure figure) {
    int last = all.size() - 1;
    if (last >= 0 && all.get(last).second / step == figure.second / step) {
      all.set(last, all.get(last).plus(figure));
    } else {
      all.add(figure);
    }
  }

  /** Rolled up, unless they are that far apart already. */
  Figures noFinerThan(int seconds) {
    return seconds >= 2 * (step == 0 ? usualLength() : step)
        ? rolledUp(step == 0 ? seconds : seconds / step * step)
        : this;
  }

  /** With an earlier roll-up whose readings are gone. A repeat of them changes nothing. */
  Figures over(Figures earlier) {
    Map<Long, Figure> byStep = new TreeMap<>();
    for (Figures figures : List.of(earlier.rolledUp(step), this)) {
      figures.all.forEach(figure -> byStep.merge(figure.second / step, figure, Figure::or));
    }
    Figures both = new Figures(step);
    both.all.addAll(byStep.values());
    return both;
  }

  /** A series has one step, so a figure that is longer than that becomes several points. */
  Series series(SeriesKey key) {
    Figures figures = step == 0 ? this : rolledUp(step);
    int distance = step == 0 ? usualLength() : figures.pointDistance();
    Series.Builder series = Series.builder(key, distance);
    for (Figure figure : figures.all) {
      long points = Math.max(1, (2L * figure.length + distance - 1) / (2L * distance));
      for (long i = 0; i < points; i++) {
        series.add(figure.second + i * figure.length / points, figure.mean, figure.min, figure.max);
      }
    }
    return series.build();
  }

  /** Ten seconds of a task, or of a node's data, must not pass for ten minutes. */
  private int pointDistance() {
    long covered = all.stream().mapToLong(Figure::length).sum();
    return covered >= FULL * step * all.size()
        ? step
        : (int) Math.max(1, covered / Math.max(FEWEST_POINTS, all.size()));
  }

  private int usualLength() {
    return median(all.stream().mapToInt(Figure::length));
  }

  /** 1 if there are none. Of two, the longer: a task's last interval is cut short by its end. */
  static int median(IntStream lengths) {
    int[] sorted = lengths.sorted().toArray();
    return sorted.length == 0 ? 1 : sorted[sorted.length / 2];
  }
}
