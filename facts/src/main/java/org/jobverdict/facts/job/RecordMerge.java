package org.jobverdict.facts.job;

import static org.jobverdict.facts.job.Known.first;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Merges the records of one run. Finished beats running, then the longer elapsed time wins, then
 * measured beats unrecorded; a weaker record fills in what the stronger ones do not know.
 */
public final class RecordMerge {
  private enum Stage {
    WAITING,
    WITHDRAWN,
    RUNNING,
    FINISHED
  }

  private static final Comparator<JobRecord> STRONGEST_FIRST =
      Comparator.comparing(RecordMerge::stage)
          .thenComparingLong(job -> Objects.requireNonNullElse(job.elapsedSeconds(), -1L))
          .thenComparingDouble(job -> Objects.requireNonNullElse(job.usage().cpuSeconds(), -1.0))
          .thenComparing(job -> job.usage().scope() == Usage.Scope.WHOLE_JOB)
          .thenComparingInt(job -> job.metrics().size())
          // Any fixed order will do for the rest, so long as the order of arrival does not.
          .thenComparing((a, b) -> a.equals(b) ? 0 : a.toString().compareTo(b.toString()))
          .reversed();

  private RecordMerge() {}

  /** The result is the same for any order of the records, and with any of them repeated. */
  public static JobRecord merge(List<JobRecord> records) {
    if (records.size() == 1) {
      return records.get(0);
    }
    List<JobRecord> ranked = ranked(records);
    JobRecord strongest = ranked.get(0);
    JobRecord.Builder merged = strongest.toBuilder();
    for (JobRecord other : ranked.subList(1, ranked.size())) {
      fill(merged, strongest, other);
    }
    return merged.build();
  }

  static List<JobRecord> ranked(List<JobRecord> records) {
    List<JobRecord> ranked = new ArrayList<>(records);
    ranked.sort(STRONGEST_FIRST);
    return ranked;
  }

  /** A record without a run time may fill in for a later one where stronger records could not. */
  static boolean addsNothingTo(List<JobRecord> stronger, JobRecord weaker) {
    if (stronger.isEmpty() || weaker.elapsedSeconds() == null) {
      return false;
    }
    List<JobRecord> all = new ArrayList<>(stronger);
    all.add(weaker);
    return merge(all).equals(merge(stronger));
  }

  private static Stage stage(JobRecord job) {
    boolean finished = job.state() == null ? job.end() != null : job.state().finished();
    if (job.neverStarted()) {
      return finished ? Stage.WITHDRAWN : Stage.WAITING;
    }
    return finished ? Stage.FINISHED : Stage.RUNNING;
  }

  private static void fill(JobRecord.Builder job, JobRecord strongest, JobRecord other) {
    fillDescription(job, other);
    boolean sameStage = stage(strongest) == stage(other);
    if (sameStage || !other.neverStarted()) {
      fillAllocation(job, other);
    }
    if (sameStage) {
      job.state = first(job.state, other.state());
      job.exitCode = first(job.exitCode, other.exitCode());
      job.end = first(job.end, other.end());
    }
    // Totals taken earlier in a run would make the rest of it look idle.
    boolean sameSpan =
        other.elapsedSeconds() == null
            ? other.state() == null || stage(other) == Stage.FINISHED
            : sameStage
                && (stage(other) == Stage.FINISHED
                    || other.elapsedSeconds().equals(job.elapsedSeconds));
    if (sameSpan) {
      job.usage = job.usage.orElse(other.usage());
    }
    double covered = Known.orNaN(other.elapsedSeconds()) / Known.orNaN(job.elapsedSeconds);
    fillMetrics(job, other, sameSpan ? 1 : Double.isNaN(covered) ? 0 : Math.min(1, covered));
  }

  private static void fillDescription(JobRecord.Builder job, JobRecord other) {
    job.rawId = first(job.rawId, other.rawId());
    job.user = first(job.user, other.user());
    job.account = first(job.account, other.account());
    job.partition = first(job.partition, other.partition());
    job.qos = first(job.qos, other.qos());
    job.reservation = first(job.reservation, other.reservation());
    job.name = first(job.name, other.name());
    job.submit = first(job.submit, other.submit());
    job.timeLimitSeconds = first(job.timeLimitSeconds, other.timeLimitSeconds());
    job.requestedCores = first(job.requestedCores, other.requestedCores());
    job.launchMode = first(job.launchMode, other.launchMode());
    job.commandLine = first(job.commandLine, other.commandLine());
    job.script = first(job.script, other.script());
    Map<String, String> attributes = new HashMap<>(other.attributes());
    attributes.putAll(job.attributes);
    job.attributes = attributes;
  }

  private static void fillAllocation(JobRecord.Builder job, JobRecord other) {
    job.started = first(job.started, other.started());
    job.start = first(job.start, other.start());
    job.nodeList = first(job.nodeList, other.nodeList());
    job.nodeCount = first(job.nodeCount, other.nodeCount());
    job.cores = first(job.cores, other.cores());
    job.tasks = first(job.tasks, other.tasks());
    job.gpus = first(job.gpus, other.gpus());
    job.gpuModel = first(job.gpuModel, other.gpuModel());
    job.sharesGpu = first(job.sharesGpu, other.sharesGpu());
    job.memoryBytes = first(job.memoryBytes, other.memoryBytes());
    job.allocation = job.allocation.isEmpty() ? other.allocation() : filled(job.allocation, other);
  }

  /** Only a record of the running job knows which cores it had. */
  private static List<NodeShare> filled(List<NodeShare> shares, JobRecord other) {
    Map<String, NodeShare> others = new HashMap<>();
    other.allocation().forEach(share -> others.put(share.node(), share));
    return shares.stream()
        .map(share -> share.orElse(others.getOrDefault(share.node(), share)))
        .toList();
  }

  private static void fillMetrics(JobRecord.Builder job, JobRecord other, double covered) {
    Map<List<String>, Metric> metrics = new LinkedHashMap<>();
    for (Metric metric : job.metrics) {
      metrics.put(List.of(metric.name(), metric.source()), metric);
    }
    for (Metric metric : other.metrics()) {
      metrics.putIfAbsent(
          List.of(metric.name(), metric.source()),
          metric.withCoverage(metric.coverage() * covered));
    }
    job.metrics = List.copyOf(metrics.values());
  }
}
