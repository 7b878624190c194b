package org.jobverdict.service.series;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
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

  /** Rough needs of memory, with the copies that are made on the way into the database. */
  private static final int HOUR_BYTES = 1000;

  private static final int SERIES_BYTES = 350;
  private static final int READING_BYTES = 40;

  private record Place(String node, long hour) {}

  private final long now;
  private final LongConsumer memory;
  private final Map<Place, Hour> hours = new HashMap<>();
  private int series;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  /** The memory hears of each further need in bytes, and may refuse. */
  Batch(Instant now, LongConsumer memory) {
    this.now = now.getEpochSecond();
    this.memory = memory;
  }

  /** In seconds since 1970. */
  long now() {
    return now;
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
    int added = hour.seriesCount() - before;
    series += added;
    memory.accept(READING_BYTES + added * SERIES_BYTES + (before == 0 ? HOUR_BYTES : 0));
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
