package org.jobverdict.facts.series;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.function.IntToDoubleFunction;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.json.JobJson;
import org.jobverdict.facts.json.Json;
import org.jobverdict.facts.text.ReadOptions;

/** Job 7, which ran for 100 minutes, with series of a point a minute. NaN is a lost point. */
final class Measured {
  static final long START = 1_700_000_000;
  static final int MINUTES = 100;
  static final double LOST = Double.NaN;

  final JobRecord job;
  final Reduction reduction;

  Measured(String keys) {
    this(keys, null);
  }

  Measured(String keys, Topology topology) {
    String json = "{'id': '7', 'user': 'u', 'elapsedSeconds': 6000, " + keys + "}";
    job =
        JobJson.read(Json.MAPPER.readTree(json.replace('\'', '"')), ReadOptions.in(ZoneOffset.UTC));
    reduction = Reduction.of(job, minute(0), minute(MINUTES), topology);
  }

  static Instant minute(int minute) {
    return Instant.ofEpochSecond(START + 60L * minute);
  }

  /** The key is node/name/part/job, less what is empty at its end. Minutes run past both ends. */
  static Series series(String key, IntToDoubleFunction byMinute) {
    String[] words = (key + "///").split("/", -1);
    Series.Builder series =
        Series.builder(new SeriesKey(words[0], words[1], words[2], words[3]), 60);
    for (int minute = -5; minute < MINUTES + 5; minute++) {
      series.add(START + 60L * minute, byMinute.applyAsDouble(minute));
    }
    return series.build();
  }

  Measured with(String key, IntToDoubleFunction byMinute) {
    reduction.add(series(key, byMinute));
    return this;
  }

  Measured with(String key, double value) {
    return with(key, minute -> value);
  }

  /** One series for each of the parts 0, 1 and so on. */
  Measured parts(String key, double... values) {
    for (int part = 0; part < values.length; part++) {
      with(key + "/" + part, values[part]);
    }
    return this;
  }

  /** As rules see it. */
  Metric fact(String name) {
    JobRecord.Builder measured = job.toBuilder();
    measured.metrics = reduction.metrics();
    return JobFacts.of(measured.build()).metric(name);
  }

  /** The average of a fact that is no bound, to six decimals. */
  double exact(String name) {
    Metric metric = fact(name);
    assertThat(metric).as(name).isNotNull();
    assertThat(metric.atMost()).as("%s is a bound", name).isFalse();
    return Math.rint(metric.avg() * 1e6) / 1e6;
  }
}
