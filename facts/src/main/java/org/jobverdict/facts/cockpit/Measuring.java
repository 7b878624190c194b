package org.jobverdict.facts.cockpit;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.jobverdict.facts.cockpit.Data.Samples;
import org.jobverdict.facts.cockpit.Data.Scope;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.series.Reduction;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Names;

/**
 * Reduces an archived job's series. ClusterCockpit has cut those of CPUs and GPUs to the job's own
 * wherever the job lists them; all others show the whole node.
 */
final class Measuring {
  private static final String USER = "cpu_user";
  private static final String IDLE = "cpu_idle";

  private final Meta meta;
  private final Data data;
  private final Map<String, NodeShare> shares;
  private final Instant start;
  private final long elapsed;

  /** The finest scope of CPU use, and how many of its series each node has. */
  private final String cpuScope;

  private final Map<String, Integer> cpus = new HashMap<>();

  private Measuring(Meta meta, Data data) {
    this.meta = meta;
    this.data = data;
    shares = meta.shares();
    start = Objects.requireNonNull(meta.job().start());
    elapsed = Objects.requireNonNull(meta.job().elapsedSeconds());
    Map<String, Scope> use = scopes(data.metrics.containsKey(IDLE) ? IDLE : USER);
    cpuScope = use.containsKey("core") ? "core" : "hwthread";
    use.getOrDefault(cpuScope, new Scope())
        .series
        .forEach(each -> cpus.merge(each.host, 1, Integer::sum));
  }

  /** The job with its metrics. Throws {@link BadRecordException} for another job's series. */
  static JobRecord of(Meta meta, Data data) {
    return new Measuring(meta, data).job();
  }

  private JobRecord job() {
    JobRecord.Builder job = meta.job().toBuilder();
    // The record that is reduced counts CPUs as the series do, which may be by core.
    JobRecord.Builder counted = meta.job().toBuilder();
    counted.allocation = job.allocation.stream().map(this::counted).toList();
    Reduction reduction = Reduction.of(counted.build(), start, start.plusSeconds(span()), null);
    if (meta.exclusive()) {
      reduction.exclusive();
      job.cores = Known.first(job.cores, Meta.total(job.allocation, s -> cpus.get(s.node())));
    }
    data.metrics.forEach(
        (metric, scopes) -> scopes.forEach((name, scope) -> add(reduction, metric, name, scope)));
    if (!data.metrics.containsKey(IDLE)) {
      scopes(USER).forEach((name, scope) -> addBusy(reduction, name, scope));
    }
    addPower(reduction);
    job.metrics = reduction.metrics();
    Names.check(job);
    return job.build();
  }

  private NodeShare counted(NodeShare share) {
    Integer count = ownCpus(share) ? cpus.get(share.node()) : null;
    return new NodeShare(
        share.node(),
        Known.first(count, share.cores()),
        share.gpus(),
        share.gpuIds(),
        null,
        meta.exclusive() ? count : null,
        null,
        List.of(),
        cpuScope.equals("core") ? 1 : null);
  }

  private boolean ownCpus(NodeShare share) {
    return meta.exclusive() || !share.coreIds().isEmpty();
  }

  /** The run, up to the end of its last sample, so that all samples weigh alike. */
  private long span() {
    long span = elapsed;
    for (Map<String, Scope> scopes : data.metrics.values()) {
      for (Scope scope : scopes.values()) {
        for (Samples samples : scope.series) {
          span = Math.max(span, Math.min(2 * elapsed, (long) size(samples, scope) * scope.step));
        }
      }
    }
    return span;
  }

  private int size(Samples samples, Scope scope) {
    return (int) Math.min(samples.values.length, (elapsed + scope.step - 1) / scope.step);
  }

  private Map<String, Scope> scopes(String metric) {
    return data.metrics.getOrDefault(metric, Map.of());
  }

  private void add(Reduction reduction, String metric, String scopeName, Scope scope) {
    Translation to = Translation.of(metric);
    for (Samples samples : scope.series) {
      NodeShare share = shares.get(samples.host);
      if (share == null) {
        throw BadRecordException.about(samples.host, "has series, but is not a node of the job");
      }
      SeriesKey key =
          to.ofCpus()
              ? cpuKey(to.name(), scopeName, samples)
              : new SeriesKey(
                  samples.host,
                  to.name(),
                  to.adds() ? metric : part(scopeName, samples),
                  to.ofGpus() && !share.gpuIds().isEmpty() && scopeName.equals(Translation.NODE)
                      ? meta.job().id()
                      : "");
      // A GPU's own series beat the node's figure, which does not show that one of them is silent.
      boolean coarse = scopeName.equals(Translation.NODE);
      boolean finer = to.ofGpus() && scopes(metric).containsKey("accelerator");
      if (to.ofCpus() ? usable(scopeName, samples) : !(coarse && finer)) {
        double factor = scope.factor * to.scale();
        reduction.add(series(key, samples, scope, i -> samples.values[i] * factor));
      }
    }
  }

  private boolean usable(String scopeName, Samples samples) {
    NodeShare share = shares.get(samples.host);
    return share != null
        && ownCpus(share)
        && (scopeName.equals(Translation.NODE) || scopeName.equals(cpuScope));
  }

  /** Where the node is the job's, its series are the node's, and so tell its size. */
  private SeriesKey cpuKey(String name, String scopeName, Samples samples) {
    return new SeriesKey(
        samples.host, name, part(scopeName, samples), meta.exclusive() ? "" : meta.job().id());
  }

  private static String part(String scopeName, Samples samples) {
    return scopeName.equals(Translation.NODE) ? "" : samples.id;
  }

  /** Without idle time, busy time is user time and whichever of system and nice time are kept. */
  private void addBusy(Reduction reduction, String scopeName, Scope user) {
    Map<SeriesKey, List<float[]>> more = new HashMap<>();
    for (String metric : List.of("cpu_system", "cpu_nice")) {
      Scope scope = scopes(metric).get(scopeName);
      for (Samples samples :
          scope == null || scope.step != user.step ? List.<Samples>of() : scope.series) {
        more.computeIfAbsent(cpuKey(SeriesNames.CPU, scopeName, samples), key -> new ArrayList<>())
            .add(samples.values);
      }
    }
    for (Samples samples : user.series) {
      SeriesKey key = cpuKey(SeriesNames.CPU, scopeName, samples);
      List<float[]> others = more.getOrDefault(key, List.of());
      if (usable(scopeName, samples)) {
        reduction.add(series(key, samples, user, i -> samples.values[i] + sum(others, i)));
      }
    }
  }

  private static double sum(List<float[]> all, int i) {
    double sum = 0;
    for (float[] values : all) {
      sum += i < values.length ? values[i] : Double.NaN;
    }
    return sum;
  }

  private void addPower(Reduction reduction) {
    for (Set<String> meters : Translation.METERS) {
      Set<String> present = new HashSet<>(meters);
      present.retainAll(data.metrics.keySet());
      // GPUs alone are not a node.
      if (present.stream().anyMatch(metric -> !Translation.of(metric).ofGpus())) {
        for (String metric : present) {
          Scope scope = scopes(metric).getOrDefault(Translation.NODE, new Scope());
          for (Samples samples : scope.series) {
            SeriesKey key = new SeriesKey(samples.host, SeriesNames.POWER, metric, "");
            reduction.add(series(key, samples, scope, i -> samples.values[i] * scope.factor));
          }
        }
        return;
      }
    }
  }

  private Series series(SeriesKey key, Samples samples, Scope scope, IntToDoubleFunction value) {
    Series.Builder series = Series.builder(key, scope.step);
    for (int i = 0; i < size(samples, scope); i++) {
      series.add(start.getEpochSecond() + (long) i * scope.step, value.applyAsDouble(i));
    }
    return series.build();
  }
}
