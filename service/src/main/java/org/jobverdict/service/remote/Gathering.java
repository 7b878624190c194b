package org.jobverdict.service.remote;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.ValueKind;
import org.jspecify.annotations.Nullable;

/**
 * Turns readings, which arrive a slice of time after another, into series at the step of a query.
 * Only readings from within its period count, so nothing leaks in from the jobs before and after.
 * Readings of one key from several origins, such as replicas, are averaged. Not thread-safe.
 */
public final class Gathering {
  /** Readings further apart than this are stray ones, not a slow series. */
  private static final long MAX_SPACING_MILLIS = 630_000;

  /** Two readings alone may stand either side of a gap, so they are believed only this far. */
  private static final long MAX_SPACING_OF_TWO_MILLIS = 65_000;

  private static final int READINGS_THAT_SHOW_A_SPACING = 16;

  private final long fromMillis;
  private final long untilMillis;
  private final int step;
  private final Map<SeriesKey, Points> points = new LinkedHashMap<>();
  private final Map<Origin, Track> tracks = new HashMap<>();
  private final Consumer<SeriesKey> absurd;

  private record Origin(SeriesKey key, Object labels) {}

  /** The consumer is told of each series that is left out since most of it cannot be true. */
  public Gathering(SeriesQuery query, Consumer<SeriesKey> absurd) {
    this.absurd = absurd;
    fromMillis = query.from().getEpochSecond() * 1000;
    untilMillis = query.to().toEpochMilli();
    step = Batches.step(query);
  }

  /**
   * Takes the next readings of one of the server's series.
   *
   * @param labels equal for the readings that continue each other
   * @param samples of which NaN is a gap, and an infinite one cannot be true
   * @param unit from a reading, or a counter's rate per second, to the value; NaN if that cannot be
   *     true
   */
  public void add(
      SeriesKey key, Object labels, Samples samples, ValueKind kind, DoubleUnaryOperator unit) {
    tracks
        .computeIfAbsent(new Origin(key, labels), origin -> new Track(key, kind, unit))
        .add(samples);
  }

  /** Ends the gathering. A key without one usable value gives no series. */
  public Stream<Series> series() {
    tracks.values().forEach(Track::end);
    Map<SeriesKey, Long> credit = new HashMap<>();
    tracks.values().forEach(track -> credit.merge(track.key, track.credit, Long::sum));
    credit.forEach(
        (key, balance) -> {
          // In a wrong unit only the idle moments would be left.
          if (balance < 0) {
            points.remove(key);
            absurd.accept(key);
          }
        });
    tracks.clear();
    return points.entrySet().stream()
        .map(entry -> entry.getValue().series(entry.getKey()))
        .filter(series -> series.size() > 0);
  }

  /** Holds back the last reading, since only the next one tells how long it stood. */
  private final class Track {
    private final SeriesKey key;
    private final ValueKind kind;
    private final DoubleUnaryOperator unit;
    private Samples waiting = new Samples();
    private @Nullable Points target;
    private long spacing;
    private long skipped;
    private long lastMillis = Long.MIN_VALUE;
    private double last = Double.NaN;

    /** The values that can be true, less those that cannot. */
    private long credit;

    Track(SeriesKey key, ValueKind kind, DoubleUnaryOperator unit) {
      this.key = key;
      this.kind = kind;
      this.unit = unit;
    }

    void add(Samples samples) {
      skipped = samples.skippedMillis();
      for (int i = 0; i < samples.size(); i++) {
        long at = samples.millis(i);
        if (at > lastMillis && at >= fromMillis && at <= untilMillis) {
          waiting.add(at, samples.value(i));
          if (waiting.size() == READINGS_THAT_SHOW_A_SPACING) {
            use();
          }
        }
      }
    }

    void end() {
      use();
      close(Long.MAX_VALUE, Double.NaN);
    }

    /** The spacing is learnt again and again, since a site may change it during a run. */
    private void use() {
      long usual = waiting.spacing();
      boolean telling = spacing == 0 || waiting.size() == READINGS_THAT_SHOW_A_SPACING;
      if (telling
          && usual <= (waiting.size() > 2 ? MAX_SPACING_MILLIS : MAX_SPACING_OF_TWO_MILLIS)) {
        spacing = usual;
      }
      for (int i = 0; i < waiting.size(); i++) {
        close(waiting.millis(i), waiting.value(i));
        lastMillis = waiting.millis(i);
        last = waiting.value(i);
      }
      waiting = new Samples();
    }

    private void close(long nextMillis, double next) {
      if (Double.isNaN(last)) {
        return;
      }
      boolean followed = nextMillis <= lastMillis + spacing * 3 / 2 + skipped;
      double reading = kind == ValueKind.GAUGE ? last : Double.NaN;
      if (followed) {
        boolean perSecond = kind == ValueKind.COUNTER || kind == ValueKind.INTERVAL_SUM;
        reading = kind.between(nextMillis - lastMillis, last, next) * (perSecond ? 1000 : 1);
      }
      double value = unit.applyAsDouble(reading);
      if (Double.isFinite(value)) {
        target().add(lastMillis, followed ? nextMillis : lastMillis + Math.max(1, spacing), value);
        credit++;
      } else if (!Double.isNaN(reading) || Double.isInfinite(last)) {
        credit--;
      }
    }

    private Points target() {
      if (target == null) {
        int seconds = (int) Math.max(step, Math.round(spacing / 1000.0));
        target = points.computeIfAbsent(key, k -> new Points(fromMillis, untilMillis, seconds));
      }
      return target;
    }
  }
}
