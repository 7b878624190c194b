package org.jobverdict.service.series;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.Figures.Figure;

/** The least, mean and greatest value of each of a node's series, in each step of an hour. */
record RolledHour(int step, Map<SeriesKey, Figures> series) {

  static RolledHour of(Hour hour, int step) {
    return new RolledHour(step, hour.figures(figures -> figures.rolledUp(step)));
  }

  static RolledHour read(String node, int step, byte[] bytes, Predicate<SeriesKey> wanted) {
    Block.Reader block = new Block.Reader(node, bytes);
    Map<SeriesKey, Figures> series = new HashMap<>();
    for (SeriesKey key : block.keys()) {
      long[] seconds = new long[block.count()];
      int[] lengths = new int[seconds.length];
      for (int i = 0; i < seconds.length; i++) {
        seconds[i] = block.second();
        lengths[i] = block.count();
      }
      Figures figures = new Figures(step);
      for (int i = 0; i < seconds.length; i++) {
        figures.add(
            new Figure(seconds[i], lengths[i], block.value(), block.value(), block.value()));
      }
      if (wanted.test(key)) {
        series.put(key, figures);
      }
    }
    return new RolledHour(step, series);
  }

  /** With an earlier roll-up of the hour whose readings are gone. */
  RolledHour over(RolledHour earlier) {
    Map<SeriesKey, Figures> both = new HashMap<>(series);
    earlier.series.forEach(
        (key, figures) -> both.put(key, series.getOrDefault(key, new Figures(step)).over(figures)));
    return new RolledHour(step, both);
  }

  byte[] bytes() {
    List<SeriesKey> keys = series.keySet().stream().sorted(Hour.ORDER).toList();
    Block.Writer block = new Block.Writer();
    for (SeriesKey key : keys) {
      List<Figure> figures = requireNonNull(series.get(key)).all();
      block.count(figures.size());
      for (Figure figure : figures) {
        block.second(figure.second());
        block.count(figure.length());
      }
      for (Figure figure : figures) {
        // All three alike, so that rounding keeps their order.
        block.value((float) figure.mean());
        block.value((float) figure.min());
        block.value((float) figure.max());
      }
    }
    return block.bytes(keys);
  }
}
