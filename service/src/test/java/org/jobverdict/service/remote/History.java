package org.jobverdict.service.remote;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.SeriesSource;
import org.springframework.mock.env.MockEnvironment;

/** Invented samples for the cluster "c", at seconds counted from a start. */
final class History {
  final long start;
  private final int length;
  private final int interval;
  private final StringBuilder text = new StringBuilder();

  /** It ends a few minutes ago. */
  History(int length, int interval) {
    this.start = Instant.now().getEpochSecond() / 60 * 60 - 120 - length;
    this.length = length;
    this.interval = interval;
  }

  private IntStream seconds() {
    return IntStream.iterate(0, second -> second <= length, second -> second + interval);
  }

  /** In OpenMetrics, with apostrophes for quotes. NaN leaves a scrape out. */
  History metric(String series, IntToDoubleFunction value) {
    return lines(
        second ->
            Double.isNaN(value.applyAsDouble(second))
                ? null
                : series.replace('\'', '"')
                    + " "
                    + BigDecimal.valueOf(value.applyAsDouble(second)).toPlainString());
  }

  /** Each without its time; null for none. */
  History lines(IntFunction<String> line) {
    seconds()
        .filter(second -> line.apply(second) != null)
        .forEach(second -> text.append(line.apply(second) + " " + (start + second) + "\n"));
    return this;
  }

  String text() {
    return text.toString();
  }

  SeriesQuery query(int step, String... nodes) {
    Instant from = Instant.ofEpochSecond(start);
    return new SeriesQuery(
        "c",
        Set.of(nodes),
        Set.of("7"),
        from,
        from.plusSeconds(length),
        Duration.ofSeconds(step),
        Set.of());
  }

  static SeriesQuery lastYear() {
    Instant from = Instant.now().minus(Duration.ofDays(365));
    Duration length = Duration.ofHours(1);
    return new SeriesQuery("c", Set.of("cn1"), Set.of(), from, from.plus(length), length, Set.of());
  }

  /** By node, name, part and job, as in "cn1 cpu 0" or "cn1 memory #7". */
  static Map<String, Series> read(SeriesSource source, SeriesQuery query) {
    return source.read(query).collectList().block().stream()
        .collect(Collectors.toMap(series -> label(series.key()), series -> series));
  }

  private static String label(SeriesKey key) {
    String job = key.job().isEmpty() ? "" : "#" + key.job();
    return String.join(" ", key.node(), key.name(), key.part(), job).strip().replace("  ", " ");
  }

  /** The different means, to three places. */
  static double[] means(Series series) {
    return IntStream.range(0, series.size())
        .mapToDouble(i -> Math.round(series.mean(i) * 1000) / 1000.0)
        .distinct()
        .toArray();
  }

  /** The seconds at which the points begin. */
  long[] times(Series series) {
    return IntStream.range(0, series.size()).mapToLong(i -> series.second(i) - start).toArray();
  }

  /** Settings of the cluster, each as key=value. */
  static MockEnvironment settings(String section, int port, String... more) {
    MockEnvironment settings = new MockEnvironment();
    String prefix = "jobverdict.clusters.c.";
    settings.setProperty(prefix + section + ".url", Outside.url(port));
    settings.setProperty(prefix + section + ".user", Outside.USER);
    settings.setProperty(prefix + section + ".password", Outside.PASSWORD);
    Arrays.stream(more)
        .map(setting -> setting.split("=", 2))
        .forEach(pair -> settings.setProperty(prefix + pair[0], pair[1]));
    return settings;
  }
}
