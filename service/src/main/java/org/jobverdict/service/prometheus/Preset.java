package org.jobverdict.service.prometheus;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jobverdict.service.prometheus.Matrix.Row;
import org.jobverdict.service.remote.Samples;
import org.jobverdict.service.series.ValueKind;

/**
 * How one series is made of an exporter's: offset + scale × the sum of the terms, or of their rate.
 *
 * @param terms of which the first decides when there is a reading
 * @param parts the labels that, joined, name the part
 * @param devices the parts that count
 * @param limit the highest value that can be true
 */
record Preset(
    String name,
    List<Term> terms,
    ValueKind kind,
    double offset,
    double scale,
    List<String> parts,
    Pattern devices,
    double limit) {
  private static final Pattern ANY = Pattern.compile(".*");

  /** A metric, or one mode of it. Without a term that is needed, there is no reading. */
  record Term(String metric, String mode, int sign, boolean needed) {
    static Term of(String metric) {
      return new Term(metric, "", 1, true);
    }

    static String idOf(Row row) {
      return row.label("__name__") + " " + row.label("mode");
    }

    String id() {
      return metric + " " + mode;
    }
  }

  static Preset gauge(String name, double scale, double limit, Term... terms) {
    return new Preset(name, List.of(terms), ValueKind.GAUGE, 0, scale, List.of(), ANY, limit);
  }

  static Preset rate(String name, double scale, double limit, Term... terms) {
    return new Preset(name, List.of(terms), ValueKind.COUNTER, 0, scale, List.of(), ANY, limit);
  }

  Preset by(String... labels) {
    return new Preset(name, terms, kind, offset, scale, List.of(labels), devices, limit);
  }

  Preset only(String pattern) {
    return new Preset(name, terms, kind, offset, scale, parts, Pattern.compile(pattern), limit);
  }

  Preset takenFrom(double whole) {
    return new Preset(name, terms, kind, whole, -scale, parts, devices, limit);
  }

  /** The sum of the terms at each scrape, from series that differ in nothing but their term. */
  Samples readings(Map<String, Samples> siblings) {
    Samples first = siblings.get(terms.get(0).id());
    if (first == null || terms.size() == 1) {
      return first == null ? new Samples() : first;
    }
    List<Samples> others =
        terms.stream().map(t -> siblings.getOrDefault(t.id(), new Samples())).toList();
    Samples sums = new Samples(first.skippedMillis());
    for (int i = 0; i < first.size(); i++) {
      double sum = 0;
      for (int t = 0; t < terms.size(); t++) {
        double value = others.get(t).valueAt(first.millis(i));
        sum += Double.isNaN(value) && !terms.get(t).needed() ? 0 : terms.get(t).sign() * value;
      }
      sums.add(first.millis(i), sum);
    }
    return sums;
  }

  /** NaN for a value that cannot be true. */
  double value(double reading) {
    double value = offset + scale * reading;
    // A scrape is stamped when it starts, not when a counter is read, so a share may overshoot.
    double slack = kind == ValueKind.COUNTER && limit == 100 ? 25 : 0;
    return value < -slack || value > limit + slack
        ? Double.NaN
        : Math.max(0, Math.min(limit, value));
  }
}
