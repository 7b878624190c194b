package org.jobverdict.facts.json;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.job.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Writes what rules can see of a job, under the keys that {@link JobJson} reads. Accounting's
 * totals become metrics; what no rule sees, such as the end time, is left out.
 */
public final class JobWriter {
  private static final List<String> DERIVED =
      List.of(
          MetricNames.CPU_CORE,
          MetricNames.BUSY_CORES,
          MetricNames.GPU_LEAST,
          MetricNames.MEMORY_SHARE);

  private JobWriter() {}

  /** The values are texts, numbers, booleans, lists and maps. The caller may change the result. */
  public static Map<String, Object> keys(JobRecord job) {
    JobFacts facts = JobFacts.of(job);
    Map<String, Object> keys = new LinkedHashMap<>();
    put(keys, "cluster", job.cluster());
    put(keys, "id", job.id());
    put(keys, "user", job.user());
    put(keys, "account", job.account());
    put(keys, "partition", job.partition());
    put(keys, "qos", job.qos());
    put(keys, "reservation", job.reservation());
    put(keys, "name", job.name());
    put(keys, "state", facts.job().state());
    put(keys, "exitCode", job.exitCode());
    put(keys, "started", job.neverStarted() ? Boolean.FALSE : null);
    put(keys, "submit", job.submit() == null ? null : job.submit().toString());
    put(keys, "start", job.start() == null ? null : job.start().toString());
    put(keys, "elapsedSeconds", job.elapsedSeconds());
    put(keys, "timeLimitSeconds", job.timeLimitSeconds());
    put(keys, "nodeCount", job.nodeCount());
    put(keys, "cores", job.cores());
    put(keys, "requestedCores", job.requestedCores());
    put(keys, "tasks", job.tasks());
    put(keys, "gpus", job.gpus());
    put(keys, "gpuModel", job.gpuModel());
    put(keys, "sharesGpu", Boolean.TRUE.equals(job.sharesGpu()) ? Boolean.TRUE : null);
    put(keys, "memoryBytes", job.memoryBytes());
    put(keys, "launchMode", facts.job().launchMode());
    put(keys, "commandLine", job.commandLine());
    put(keys, "script", job.script());
    put(keys, "allocation", job.allocation().stream().map(JobWriter::share).toList());
    put(keys, "firstNodeOnly", facts.job().firstNodeOnly() ? Boolean.TRUE : null);
    put(keys, "metrics", metrics(facts));
    put(keys, "attributes", job.attributes());
    return keys;
  }

  private static Map<String, Object> share(NodeShare share) {
    Map<String, Object> keys = new LinkedHashMap<>();
    put(keys, "node", share.node());
    put(keys, "cores", share.cores());
    put(keys, "gpus", share.gpus());
    put(keys, "gpuIds", share.gpuIds());
    put(keys, "nodeCores", share.nodeCores());
    put(keys, "nodeGpus", share.nodeGpus());
    return keys;
  }

  private static Map<String, Object> metrics(JobFacts facts) {
    List<Metric> measured = new ArrayList<>(facts.metrics());
    measured.removeIf(metric -> DERIVED.contains(metric.name()));
    JobRecord.Builder bare = facts.record().toBuilder();
    bare.usage = Usage.NONE;
    bare.metrics = measured;
    JobFacts derived = JobFacts.of(bare.build());
    Map<String, Object> metrics = new TreeMap<>();
    for (Metric metric : facts.metrics()) {
      if (!DERIVED.contains(metric.name()) || !metric.equals(derived.metric(metric.name()))) {
        metrics.put(metric.name(), metric(metric, metric.coverage()));
      }
    }
    if (facts.record().neverStarted()) {
      // No rule sees these, but one of GPUs is a sign that the job had some.
      facts.record().metrics().forEach(metric -> metrics.put(metric.name(), metric(metric, 0)));
    }
    // The format has one way to say that a figure is shown but not judged by: too little coverage.
    for (Metric metric : facts.doubtful()) {
      metrics.put(metric.name(), metric(metric, 0));
    }
    return metrics;
  }

  private static Object metric(Metric metric, double coverage) {
    Map<String, Object> keys = new LinkedHashMap<>();
    put(keys, "avg", metric.avg());
    put(keys, "min", metric.min());
    put(keys, "max", metric.max());
    put(keys, "avgMin", metric.avgMin());
    put(keys, "avgMax", metric.avgMax());
    put(keys, "atMost", metric.atMost() ? Boolean.TRUE : null);
    put(keys, "source", metric.source().equals(Metric.SUMMARY) ? null : metric.source());
    put(keys, "coverage", coverage < 1 ? coverage : Double.NaN);
    return keys.size() == 1 ? plain(metric.avg()) : keys;
  }

  private static void put(Map<String, Object> keys, String key, @Nullable Object value) {
    if (value instanceof Double number) {
      if (!number.isNaN()) {
        keys.put(key, plain(number));
      }
    } else if (value != null && !value.equals(List.of()) && !value.equals(Map.of())) {
      keys.put(key, value);
    }
  }

  /** A whole number without an exponent. */
  private static Object plain(double number) {
    if (number % 1 == 0 && Math.abs(number) < Long.MAX_VALUE / 2.0) {
      return (long) number;
    }
    return number;
  }
}
