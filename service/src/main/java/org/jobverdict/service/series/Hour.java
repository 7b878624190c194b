package org.jobverdict.service.series;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jobverdict.facts.series.SeriesKey;

/**
 * The readings of one node in one hour. It also holds each series' first reading after the hour, so
 * that its rates follow from it alone. Not thread-safe.
 */
final class Hour {
  static final int SECONDS = 3600;

  /** One in this many series is in the {@link #sample}. */
  static final int SAMPLED = 256;

  /** Like keys side by side compress best. */
  static final Comparator<SeriesKey> ORDER =
      Comparator.comparing(SeriesKey::name)
          .thenComparing(SeriesKey::job)
          .thenComparing(SeriesKey::part);

  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final List<ValueKind> KINDS = List.of(ValueKind.values());

  /** A site may change a series' kind, and readings of two kinds must not be compared. */
  private record Track(SeriesKey key, ValueKind kind) {}

  private final String node;
  private final long start;
  private final Map<Track, Readings> tracks = new LinkedHashMap<>();

  Hour(String node, long start) {
    this.node = node;
    this.start = start;
  }

  static long startOf(long second) {
    return Math.floorDiv(second, SECONDS) * SECONDS;
  }

  String node() {
    return node;
  }

  long start() {
    return start;
  }

  int seriesCount() {
    return tracks.size();
  }

  long readingCount() {
    return tracks.values().stream().mapToLong(Readings::size).sum();
  }

  Readings readings(SeriesKey key, ValueKind kind) {
    return tracks.computeIfAbsent(new Track(key, kind), track -> new Readings(kind));
  }

  /** Adds the wanted series of a block that {@link #bytes()} made. */
  void add(byte[] bytes, Predicate<SeriesKey> wanted) {
    Block.Reader block = new Block.Reader(node, bytes);
    for (SeriesKey key : block.keys()) {
      ValueKind kind = KINDS.get(block.count());
      Readings readings = wanted.test(key) ? readings(key, kind) : new Readings(kind);
      long[] seconds = new long[block.count()];
      for (int i = 0; i < seconds.length; i++) {
        seconds[i] = block.second();
      }
      for (long second : seconds) {
        readings.add(second, block.value());
      }
    }
  }

  byte[] bytes() {
    return bytes(tracks.entrySet());
  }

  /** Smaller and slower, for what is kept. */
  byte[] sortedBytes() {
    return bytes(
        tracks.entrySet().stream()
            .sorted(Comparator.comparing(each -> each.getKey().key(), ORDER))
            .toList());
  }

  private byte[] bytes(Collection<Map.Entry<Track, Readings>> ordered) {
    Block.Writer block = new Block.Writer();
    for (Map.Entry<Track, Readings> track : ordered) {
      Readings readings = track.getValue();
      readings.endAt(start + SECONDS);
      int size = readings.size();
      block.count(KINDS.indexOf(readings.kind()));
      block.count(size);
      for (int i = 0; i < size; i++) {
        block.second(readings.second(i));
      }
      for (int i = 0; i < size; i++) {
        if (readings.kind() == ValueKind.COUNTER) {
          block.value(readings.value(i));
        } else {
          block.roundedValue(readings.value(i));
        }
      }
    }
    return block.bytes(ordered.stream().map(each -> each.getKey().key()).toList());
  }

  /** The gauges and rates. Each series is thinned as it is made, which bounds the memory. */
  Map<SeriesKey, Figures> figures(UnaryOperator<Figures> thinning) {
    Map<SeriesKey, Figures> figures = new HashMap<>();
    tracks.forEach(
        (track, readings) -> {
          readings.endAt(start + SECONDS);
          Figures own = readings.figures(start, start + SECONDS - 1);
          if (!own.all().isEmpty()) {
            figures.merge(track.key(), thinning.apply(own), Figures::addAll);
          }
        });
    return figures;
  }

  /** Hashes that every instance picks alike, so that their union counts the hour's series. */
  int[] sample() {
    return tracks.keySet().stream()
        .mapToLong(track -> hash(track.key()))
        .filter(hash -> (hash >>> 48) % SAMPLED == 0)
        .mapToInt(hash -> (int) (hash >>> 16))
        .toArray();
  }

  private static long hash(SeriesKey key) {
    long hash = 0;
    for (String text : List.of(key.name(), key.part(), key.job())) {
      hash = (hash + text.hashCode()) * MIXER;
      hash ^= hash >>> 29;
    }
    return hash * MIXER;
  }
}
