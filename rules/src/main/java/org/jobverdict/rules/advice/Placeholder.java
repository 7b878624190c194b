package org.jobverdict.rules.advice;

import java.util.Arrays;
import java.util.List;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jspecify.annotations.Nullable;

/**
 * What advice may quote. Figures are those shown to the job's owner, but a setting to paste is
 * worked out only from metrics that are fit to judge by.
 */
public enum Placeholder {
  CPU_PERCENT("cpuPercent"),
  GPU_PERCENT("gpuPercent"),
  GPU_LEAST_PERCENT("gpuLeastPercent"),
  GPU_MEMORY_PERCENT("gpuMemoryPercent"),
  MEMORY_PERCENT("memoryPercent"),
  PEAK_MEMORY("peakMemory"),
  MEMORY("memory"),
  GPU_MEMORY("gpuMemory"),
  ELAPSED("elapsed"),
  TIME_LIMIT("timeLimit"),
  IO_RATE("ioRate"),
  CORES("cores"),
  REQUESTED_CORES("requestedCores"),
  CORES_PER_NODE("coresPerNode"),
  CORES_PER_GPU("coresPerGpu"),
  GPUS("gpus"),
  GPUS_PER_NODE("gpusPerNode"),
  NODES("nodes"),
  BUSY_CORES("busyCores"),
  ID("id"),
  STATE("state"),
  EXIT_CODE("exitCode"),
  PARTITION("partition"),
  NAME("name"),
  SUGGESTED_MEMORY("suggestedMemory"),
  MORE_MEMORY("moreMemory"),
  SUGGESTED_TIME("suggestedTime"),
  MORE_TIME("moreTime"),
  SUGGESTED_CORES("suggestedCores"),
  SUGGESTED_CPUS_PER_TASK("suggestedCpusPerTask"),
  INCIDENT("incident"),
  INCIDENT_REASON("incidentReason"),
  INCIDENT_SHARE("incidentShare"),
  DOWN_NODE("downNode"),
  IDLE_TIME("idleTime"),
  GPU_IDLE_TIME("gpuIdleTime"),
  SLOW_TIME("slowTime"),
  IMBALANCE_PERCENT("imbalancePercent"),
  MEMORY_GROWTH("memoryGrowth"),
  PACKET_SIZE("packetSize"),
  ECC_ERRORS("eccErrors");

  private static final double MEMORY_HEADROOM = 1.2;
  private static final double TIME_HEADROOM = 1.5;
  private static final double TARGET_LOAD = 0.8;

  private final String word;

  Placeholder(String word) {
    this.word = word;
  }

  /** The names that may stand between braces. */
  public static List<String> words() {
    return Arrays.stream(values()).map(placeholder -> placeholder.word).toList();
  }

  static @Nullable Placeholder named(String word) {
    for (Placeholder placeholder : values()) {
      if (placeholder.word.equals(word)) {
        return placeholder;
      }
    }
    return null;
  }

  /** Null where the job has no such value. */
  @Nullable String value(JobFacts facts, Cause cause) {
    Job job = facts.job();
    Incident incident = cause.incident();
    return switch (this) {
      case CPU_PERCENT -> percent(facts.shown(MetricNames.CPU));
      case GPU_PERCENT -> percent(facts.shown(MetricNames.GPU));
      case GPU_LEAST_PERCENT -> percent(facts.shown(MetricNames.GPU_LEAST));
      case GPU_MEMORY_PERCENT -> percent(facts.shown(MetricNames.GPU_MEMORY));
      case MEMORY_PERCENT -> percent(facts.shown(MetricNames.MEMORY_SHARE));
      case PEAK_MEMORY -> bytes(peak(facts.shown(MetricNames.MEMORY)));
      case MEMORY -> bytes(job.memoryBytes());
      case GPU_MEMORY -> gpuMemory(facts.shown(MetricNames.GPU_MEMORY_BYTES));
      case ELAPSED -> duration(job.elapsedSeconds());
      case TIME_LIMIT -> duration(job.timeLimitSeconds());
      case IO_RATE -> ioRate(facts);
      case CORES -> count(job.cores(), "core");
      case REQUESTED_CORES -> count(job.requestedCores(), "core");
      case CORES_PER_NODE -> count(job.cores() / job.nodes(), "core");
      case CORES_PER_GPU -> count(job.cores() / job.gpus(), "core");
      case GPUS -> count(job.gpus(), "GPU");
      case GPUS_PER_NODE -> count(job.gpus() / job.nodes(), "GPU");
      case NODES -> count(job.nodes(), "node");
      case BUSY_CORES -> busyCores(facts);
      case ID -> oneLine(job.id());
      case STATE -> job.state();
      case EXIT_CODE -> job.exitCode() == 0 ? null : whole(job.exitCode());
      case PARTITION -> oneLine(job.partition());
      case NAME -> oneLine(job.name());
      case SUGGESTED_MEMORY -> memoryLimit(MEMORY_HEADROOM * peakPerNode(facts));
      case MORE_MEMORY -> memoryLimit(2 * job.memoryBytes() / (job.nodes() > 1 ? job.nodes() : 1));
      case SUGGESTED_TIME -> timeLimit(TIME_HEADROOM * job.elapsedSeconds());
      case MORE_TIME -> timeLimit(TIME_HEADROOM * job.timeLimitSeconds());
      case SUGGESTED_CORES -> whole(suggestedCores(facts));
      case SUGGESTED_CPUS_PER_TASK -> whole(suggestedCpusPerTask(facts));
      case INCIDENT -> incident == null ? null : oneLine(incident.title());
      case INCIDENT_REASON -> incident == null ? null : incident.reason().replace('-', ' ');
      case INCIDENT_SHARE ->
          incident == null ? null : Figures.percent(100 * incident.runShare(), false);
      case DOWN_NODE -> cause.nodeDown() == null ? null : oneLine(cause.nodeDown().node());
      case IDLE_TIME -> duration(average(facts, MetricNames.IDLE_AT_END));
      case GPU_IDLE_TIME -> duration(average(facts, MetricNames.GPU_IDLE_AT_END));
      case SLOW_TIME -> duration(average(facts, MetricNames.SLOW_AT_END));
      case IMBALANCE_PERCENT -> percent(facts.shown(MetricNames.IMBALANCE));
      case MEMORY_GROWTH -> growth(average(facts, MetricNames.MEMORY_TREND));
      case PACKET_SIZE -> bytes(average(facts, MetricNames.PACKET_SIZE));
      case ECC_ERRORS -> count(average(facts, MetricNames.ECC_ERROR_COUNT), "memory error");
    };
  }

  private static double peakPerNode(JobFacts facts) {
    Metric memory = facts.metric(MetricNames.MEMORY);
    if (memory == null || !(facts.job().nodes() > 1)) {
      return peak(memory);
    }
    if (!memory.source().equals(Metric.SERIES)) {
      return memory.avgMax();
    }
    // From series, avgMax is a mean over time, and a request of that size would kill the job.
    Metric fullest = facts.metric(MetricNames.MEMORY_NODE_PEAK);
    return fullest == null ? Double.NaN : fullest.avg();
  }

  private static double average(JobFacts facts, String name) {
    Metric metric = facts.shown(name);
    return metric == null ? Double.NaN : metric.avg();
  }

  private static @Nullable String growth(double bytesAnHour) {
    return bytesAnHour > 0 ? Figures.bytes(bytesAnHour) + " an hour" : null;
  }

  private static double suggestedCores(JobFacts facts) {
    Metric busy = facts.metric(MetricNames.BUSY_CORES);
    if (busy == null) {
      return Double.NaN;
    }
    double cores = (double) Math.max(1, Math.round(busy.avg() / TARGET_LOAD));
    return cores < facts.job().cores() ? cores : Double.NaN;
  }

  private static double suggestedCpusPerTask(JobFacts facts) {
    Job job = facts.job();
    double tasks = job.tasks() >= 1 ? job.tasks() : job.nodes() == 1 ? 1 : Double.NaN;
    double each = Math.ceil(suggestedCores(facts) / tasks);
    return each * tasks < job.cores() ? each : Double.NaN;
  }

  private static @Nullable String busyCores(JobFacts facts) {
    Metric busy = facts.shown(MetricNames.BUSY_CORES);
    Metric source = busy != null ? busy : facts.shown(MetricNames.CPU);
    if (source == null) {
      return null;
    }
    double cores = busy != null ? busy.avg() : source.avg() * facts.job().cores() / 100;
    String text = count(cores, "core");
    return text != null && source.atMost() && cores >= 0.005 ? "at most " + text : text;
  }

  private static @Nullable String ioRate(JobFacts facts) {
    Metric read = facts.shown(MetricNames.IO_READ);
    Metric written = facts.shown(MetricNames.IO_WRITE);
    double rate = (read == null ? 0 : read.avg()) + (written == null ? 0 : written.avg());
    return rate >= 1 ? Figures.brief(rate) + " MB/s" : null;
  }

  private static @Nullable String gpuMemory(@Nullable Metric metric) {
    return metric == null ? null : bytes(Double.isNaN(metric.max()) ? metric.avg() : metric.max());
  }

  private static double peak(@Nullable Metric metric) {
    return metric == null ? Double.NaN : metric.max();
  }

  private static @Nullable String percent(@Nullable Metric metric) {
    return metric == null ? null : Figures.percent(metric.avg(), metric.atMost());
  }

  private static @Nullable String bytes(double value) {
    return Double.isFinite(value) ? Figures.bytes(value) : null;
  }

  private static @Nullable String count(double value, String noun) {
    return Double.isFinite(value) ? Figures.count(value, noun) : null;
  }

  private static @Nullable String duration(double seconds) {
    return Double.isFinite(seconds) ? Figures.duration((long) seconds) : null;
  }

  private static @Nullable String timeLimit(double seconds) {
    return Double.isFinite(seconds) ? Figures.timeLimit(seconds) : null;
  }

  private static @Nullable String memoryLimit(double bytes) {
    return bytes > 0 ? Figures.memoryLimit(bytes) : null;
  }

  private static @Nullable String whole(double value) {
    return Double.isFinite(value) ? Long.toString((long) value) : null;
  }

  /** A line break in a job's name must not start a line that looks like one to paste. */
  private static @Nullable String oneLine(@Nullable String text) {
    return text == null || text.isEmpty() ? null : text.replace('\n', ' ').replace('\r', ' ');
  }
}
