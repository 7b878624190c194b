package org.jobverdict.facts.job;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a source says about one run of one job, with its steps folded in. Null means not known.
 *
 * @param rawId the number by which prologs and exporters know an array task or a heterogeneous part
 * @param started false only where the record shows that the job never began
 * @param timeLimitSeconds null for an unlimited job too
 * @param nodeList as a host list, such as {@code cn[01-04]}
 * @param cores CPUs given, as the scheduler counts them
 * @param tasks the most tasks in any one step
 * @param sharesGpu whether it had a fraction of a GPU (shards, MPS), which counts as no GPU
 * @param memoryBytes allocated to the whole job
 * @param allocation what it had on each node; empty where that is not known
 * @param usage what accounting measured
 * @param metrics from summaries and series; at most one of a name and source
 */
public record JobRecord(
    String cluster,
    String id,
    @Nullable String rawId,
    @Nullable String user,
    @Nullable String account,
    @Nullable String partition,
    @Nullable String qos,
    @Nullable String reservation,
    @Nullable String name,
    @Nullable JobState state,
    @Nullable Integer exitCode,
    @Nullable Boolean started,
    @Nullable Instant submit,
    @Nullable Instant start,
    @Nullable Instant end,
    @Nullable Long elapsedSeconds,
    @Nullable Long timeLimitSeconds,
    @Nullable String nodeList,
    @Nullable Integer nodeCount,
    @Nullable Integer cores,
    @Nullable Integer requestedCores,
    @Nullable Integer tasks,
    @Nullable Integer gpus,
    @Nullable String gpuModel,
    @Nullable Boolean sharesGpu,
    @Nullable Long memoryBytes,
    @Nullable LaunchMode launchMode,
    @Nullable String commandLine,
    @Nullable String script,
    List<NodeShare> allocation,
    Usage usage,
    List<Metric> metrics,
    Map<String, String> attributes) {

  private static final Pattern MIG_PROFILE = Pattern.compile("\\dg\\.\\d+gb");

  public JobRecord {
    allocation = List.copyOf(allocation);
    metrics = List.copyOf(metrics);
    attributes =
        attributes.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(attributes));
  }

  public static Builder builder(String cluster, String id) {
    return new Builder(cluster, id);
  }

  public Builder toBuilder() {
    Builder copy = new Builder(cluster, id);
    copy.rawId = rawId;
    copy.user = user;
    copy.account = account;
    copy.partition = partition;
    copy.qos = qos;
    copy.reservation = reservation;
    copy.name = name;
    copy.state = state;
    copy.exitCode = exitCode;
    copy.started = started;
    copy.submit = submit;
    copy.start = start;
    copy.end = end;
    copy.elapsedSeconds = elapsedSeconds;
    copy.timeLimitSeconds = timeLimitSeconds;
    copy.nodeList = nodeList;
    copy.nodeCount = nodeCount;
    copy.cores = cores;
    copy.requestedCores = requestedCores;
    copy.tasks = tasks;
    copy.gpus = gpus;
    copy.gpuModel = gpuModel;
    copy.sharesGpu = sharesGpu;
    copy.memoryBytes = memoryBytes;
    copy.launchMode = launchMode;
    copy.commandLine = commandLine;
    copy.script = script;
    copy.allocation = allocation;
    copy.usage = usage;
    copy.metrics = metrics;
    copy.attributes = attributes;
    return copy;
  }

  /** True only where the record shows it; a record that does not say counts as started. */
  public boolean neverStarted() {
    return started != null && !started;
  }

  /** Whether the job was waiting or running when the record was made. */
  public boolean unfinished() {
    return state != null && !state.finished();
  }

  /**
   * When the run ended, which decides its month. Without an end time it is the start plus the run
   * time. Null for a job that never started, is unfinished, or has no times.
   */
  public @Nullable Instant endedAt() {
    if (neverStarted() || unfinished()) {
      return null;
    }
    return end != null || start == null || elapsedSeconds == null
        ? end
        : start.plusSeconds(elapsedSeconds);
  }

  /** When the run began. Without a start time it is the end less the run time. */
  public @Nullable Instant startedAt() {
    Instant ended = endedAt();
    return start != null || ended == null || elapsedSeconds == null
        ? start
        : ended.minusSeconds(elapsedSeconds);
  }

  /** The script of a heterogeneous job runs in its first part, so the later ones never have one. */
  public boolean laterPart() {
    return id.contains("+") && !id.endsWith("+0");
  }

  /** NVML has no figures for a MIG slice, so its use reads 0 however busy it is. */
  public boolean hasMigSlice() {
    return gpuModel != null && namesMigSlice(gpuModel);
  }

  /** Whether a GPU model, or a list of generic resources, names one. */
  public static boolean namesMigSlice(String text) {
    return MIG_PROFILE.matcher(text).find();
  }

  /** The names of its nodes; empty where they are not known. */
  public List<String> nodes() {
    return nodeList == null ? List.of() : HostList.expand(nodeList);
  }

  /** Collects the fields of a record, which are described there. Not thread-safe. */
  public static final class Builder {
    public final String cluster;
    public final String id;
    public @Nullable String rawId;
    public @Nullable String user;
    public @Nullable String account;
    public @Nullable String partition;
    public @Nullable String qos;
    public @Nullable String reservation;
    public @Nullable String name;
    public @Nullable JobState state;
    public @Nullable Integer exitCode;
    public @Nullable Boolean started;
    public @Nullable Instant submit;
    public @Nullable Instant start;
    public @Nullable Instant end;
    public @Nullable Long elapsedSeconds;
    public @Nullable Long timeLimitSeconds;
    public @Nullable String nodeList;
    public @Nullable Integer nodeCount;
    public @Nullable Integer cores;
    public @Nullable Integer requestedCores;
    public @Nullable Integer tasks;
    public @Nullable Integer gpus;
    public @Nullable String gpuModel;
    public @Nullable Boolean sharesGpu;
    public @Nullable Long memoryBytes;
    public @Nullable LaunchMode launchMode;
    public @Nullable String commandLine;
    public @Nullable String script;
    public List<NodeShare> allocation = List.of();
    public Usage usage = Usage.NONE;
    public List<Metric> metrics = List.of();
    public Map<String, String> attributes = Map.of();

    private Builder(String cluster, String id) {
      this.cluster = cluster;
      this.id = id;
    }

    public JobRecord build() {
      return new JobRecord(
          cluster,
          id,
          rawId,
          user,
          account,
          partition,
          qos,
          reservation,
          name,
          state,
          exitCode,
          started,
          submit,
          start,
          end,
          elapsedSeconds,
          timeLimitSeconds,
          nodeList,
          nodeCount,
          cores,
          requestedCores,
          tasks,
          gpus,
          gpuModel,
          sharesGpu,
          memoryBytes,
          launchMode,
          commandLine,
          script,
          allocation,
          usage,
          metrics,
          attributes);
    }
  }
}
