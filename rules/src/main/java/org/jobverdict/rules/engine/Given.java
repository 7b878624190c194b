package org.jobverdict.rules.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.Metric;
import org.jspecify.annotations.Nullable;

/**
 * The job and its metrics as one fact. There is one job and at most one metric of a name, so
 * patterns on them need no joins.
 */
final class Given {
  /** Takes out the fact for which a pattern stands. */
  interface Reader {
    @Nullable Object read(Given given);
  }

  /** Numbers the metrics that a network names. Thread-safe once no more readers are asked for. */
  static final class Places {
    private final Map<String, Integer> byName = new HashMap<>();

    Reader metric(String name) {
      int place = byName.computeIfAbsent(name, any -> byName.size());
      return given -> given.metrics[place];
    }

    Given fill(Job job, List<Metric> metrics) {
      Given given = new Given(job, byName.size());
      for (Metric metric : metrics) {
        Integer place = byName.get(metric.name());
        if (place != null) {
          given.metrics[place] = metric;
        }
      }
      return given;
    }
  }

  final Job job;
  private final @Nullable Metric[] metrics;

  private Given(Job job, int places) {
    this.job = job;
    metrics = new Metric[places];
  }
}
