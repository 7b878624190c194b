package org.jobverdict.service.series;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.web.Refusal;

/** The readings of one write, by node and hour. Not thread-safe. */
final class Batch {
  /** Each series counts once for each hour. */
  static final int MAX_SERIES = 200_000;

  private static final int MAX_NAME = 255;
  private static final long EARLIEST = Instant.parse("1990-01-01T00:00:00Z").getEpochSecond();
  private static final long MAX_AHEAD = Duration.ofHours(1).toSeconds();

  private record Place(String node, long hour) {}

  private final long now;
  private final Map<Place, Hour> hours = new HashMap<>();
  private int series;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  Batch(Instant now) {
    this.now = now.getEpochSecond();
  }

  /** Throws a {@link BadRecordException} for what cannot be kept, and a 413 when it is full. */
  void add(SeriesKey key, ValueKind kind, long second, double value) {
    if (second < EARLIEST) {
      throw new BadRecordException("the time is before 1990; check the precision");
    }
    if (second > now + MAX_AHEAD) {
      throw new BadRecordException(
          "the time is over an hour ahead; check the clock and the precision");
    }
    checkName(key.node());
    checkName(key.part());
    checkName(key.job());
    long hour = Hour.startOf(second);
    readings(key, kind, hour).add(second, value);
    if (second - hour < Readings.MAX_GAP_SECONDS) {
      readings(key, kind, hour - Hour.SECONDS).add(second, value);
    }
    first = Math.min(first, second);
    last = Math.max(last, second);
  }

  private Readings readings(SeriesKey key, ValueKind kind, long start) {
    Hour hour =
        hours.computeIfAbsent(new Place(key.node(), start), place -> new Hour(key.node(), start));
    int before = hour.seriesCount();
    Readings readings = hour.readings(key, kind);
    series += hour.seriesCount() - before;
    if (series > MAX_SERIES) {
      throw Refusal.tooLarge(
          "The write has more than "
              + MAX_SERIES
              + " series, each counted once an hour; send smaller batches.");
    }
    return readings;
  }

  private static void checkName(String name) {
    if (name.length() > MAX_NAME) {
      throw BadRecordException.about(name, "is longer than " + MAX_NAME + " characters");
    }
    for (int i = 0; i < name.length(); i++) {
      if (Character.isISOControl(name.charAt(i))) {
        throw new BadRecordException("a tag holds a control character");
      }
    }
  }

  Collection<Hour> hours() {
    return hours.values();
  }

  Set<String> nodes() {
    return hours.keySet().stream().map(Place::node).collect(Collectors.toSet());
  }

  /** Like {@link #last}, only for a batch that has an hour. */
  Instant first() {
    return Instant.ofEpochSecond(first);
  }

  Instant last() {
    return Instant.ofEpochSecond(last);
  }
}
