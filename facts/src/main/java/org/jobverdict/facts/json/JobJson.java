package org.jobverdict.facts.json;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.job.Usage;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Hosts;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.States;
import org.jobverdict.facts.text.Timeline;
import org.jobverdict.facts.text.Times;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A job in our own format: one line of a JSON Lines file, or the job of a rule test. */
public final class JobJson {
  private static final Set<String> KEYS =
      Set.of(
          "id",
          "cluster",
          "rawId",
          "user",
          "account",
          "partition",
          "qos",
          "reservation",
          "name",
          "state",
          "exitCode",
          "started",
          "submit",
          "start",
          "end",
          "elapsedSeconds",
          "timeLimitSeconds",
          "nodes",
          "nodeCount",
          "cores",
          "requestedCores",
          "tasks",
          "gpus",
          "gpuModel",
          "sharesGpu",
          "memoryBytes",
          "launchMode",
          "commandLine",
          "script",
          "allocation",
          "cpuSeconds",
          "peakMemoryBytes",
          "firstNodeOnly",
          "metrics",
          "attributes");
  private static final Set<String> SHARE_KEYS =
      Set.of(
          "node",
          "cores",
          "gpus",
          "gpuIds",
          "memoryBytes",
          "nodeCores",
          "nodeGpus",
          "coreIds",
          "threadsPerCore");
  private static final Set<String> METRIC_KEYS =
      Set.of("avg", "min", "max", "avgMin", "avgMax", "atMost", "source", "coverage");

  private JobJson() {}

  /**
   * Reads one job.
   *
   * @throws BadRecordException naming the key and the cause
   */
  public static JobRecord read(JsonNode object, ReadOptions options) {
    return read(object, options, new Times(options));
  }

  static JobRecord read(JsonNode object, ReadOptions options, Times times) {
    Fields fields = new Fields(object, KEYS);
    JobRecord.Builder job =
        JobRecord.builder(
            options.clusterOf(fields.get("cluster", Fields::text)),
            fields.require("id", Fields::text));
    job.rawId = fields.get("rawId", Fields::text);
    job.user = fields.get("user", Fields::text);
    job.account = fields.get("account", Fields::text);
    job.partition = fields.get("partition", Fields::text);
    job.qos = fields.get("qos", Fields::text);
    job.reservation = fields.get("reservation", Fields::text);
    job.name = fields.get("name", Fields::text);
    job.state = fields.get("state", value -> States.parse(Fields.text(value)));
    job.exitCode = fields.get("exitCode", Fields::count);
    job.submit = time(fields, "submit", times);
    job.start = time(fields, "start", times);
    job.end = time(fields, "end", times);
    job.elapsedSeconds = fields.get("elapsedSeconds", Fields::seconds);
    job.timeLimitSeconds = fields.get("timeLimitSeconds", Fields::seconds);
    job.commandLine = fields.get("commandLine", Fields::text);
    job.script = fields.get("script", Fields::text);
    job.launchMode =
        Known.first(
            fields.get("launchMode", JobJson::launchMode),
            LaunchMode.ofCommandLine(job.commandLine));
    readAllocation(fields, job);
    job.usage = usage(fields);
    job.metrics = Objects.requireNonNullElse(fields.get("metrics", JobJson::metrics), List.of());
    job.attributes =
        Objects.requireNonNullElse(fields.get("attributes", JobJson::attributes), Map.of());
    Boolean started = fields.get("started", Fields::flag);
    Timeline.settle(
        job,
        started == null ? job.start == null && job.submit != null && job.end != null : !started);
    return job.build();
  }

  /** Whether the object is meant as a job, sound or not. */
  static boolean resembles(JsonNode object) {
    long known = object.propertyNames().stream().filter(KEYS::contains).count();
    return known >= 2 && known * 2 > object.size();
  }

  /** Attributes are texts; a list, such as of libraries, is joined with commas. */
  public static Map<String, String> attributes(JsonNode object) {
    Map<String, String> attributes = new TreeMap<>();
    for (Map.Entry<String, JsonNode> property : Fields.object(object).properties()) {
      if (!Fields.absent(property.getValue())) {
        attributes.put(
            property.getKey(), String.join(",", Fields.items(property.getValue(), Fields::text)));
      }
    }
    return attributes;
  }

  private static @Nullable Instant time(Fields fields, String key, Times times) {
    return fields.get(
        key,
        value ->
            times.parse(
                value.isNumber() ? Long.toString(Fields.seconds(value)) : Fields.text(value)));
  }

  private static void readAllocation(Fields fields, JobRecord.Builder job) {
    job.cores = fields.get("cores", Fields::count);
    job.requestedCores = fields.get("requestedCores", Fields::count);
    job.tasks = fields.get("tasks", Fields::count);
    job.gpus = fields.get("gpus", Fields::count);
    job.gpuModel = fields.get("gpuModel", Fields::text);
    job.sharesGpu = fields.get("sharesGpu", Fields::flag);
    job.memoryBytes = fields.get("memoryBytes", Fields::bytes);
    job.nodeCount = fields.get("nodeCount", Fields::count);
    job.allocation = fields.list("allocation", JobJson::share);
    List<String> nodes = fields.list("nodes", Fields::text);
    if (nodes.isEmpty()) {
      nodes = job.allocation.stream().map(NodeShare::node).toList();
    }
    try {
      Hosts.assign(job, String.join(",", nodes));
    } catch (BadRecordException e) {
      throw e.in("nodes");
    }
  }

  private static NodeShare share(JsonNode object) {
    Fields fields = new Fields(object, SHARE_KEYS);
    List<String> ids = fields.list("gpuIds", Fields::text);
    List<Integer> coreIds = fields.list("coreIds", Fields::count);
    return new NodeShare(
        fields.require("node", Fields::text),
        Known.first(fields.get("cores", Fields::count), coreIds.isEmpty() ? null : coreIds.size()),
        Known.first(fields.get("gpus", Fields::count), ids.isEmpty() ? null : ids.size()),
        ids,
        fields.get("memoryBytes", Fields::bytes),
        fields.get("nodeCores", Fields::count),
        fields.get("nodeGpus", Fields::count),
        coreIds,
        fields.get("threadsPerCore", Fields::count));
  }

  private static Usage usage(Fields fields) {
    Double cpu = Usage.ofCpuSeconds(fields.get("cpuSeconds", Fields::number)).cpuSeconds();
    Long peak = fields.get("peakMemoryBytes", Fields::bytes);
    boolean partial = Boolean.TRUE.equals(fields.get("firstNodeOnly", Fields::flag));
    return new Usage(
        cpu, peak, peak, null, null, null, null, null, partial ? Usage.Scope.FIRST_NODE : null);
  }

  private static LaunchMode launchMode(JsonNode value) {
    for (LaunchMode mode : LaunchMode.values()) {
      if (mode.word().equalsIgnoreCase(Fields.text(value))) {
        return mode;
      }
    }
    throw BadRecordException.about(Fields.text(value), "is neither batch nor interactive");
  }

  private static List<Metric> metrics(JsonNode object) {
    Map<String, Metric> metrics = new TreeMap<>();
    for (Map.Entry<String, JsonNode> property : Fields.object(object).properties()) {
      String name = property.getKey().strip().toLowerCase(Locale.ROOT);
      try {
        if (!Fields.absent(property.getValue())) {
          metrics.put(name, metric(name, property.getValue()));
        }
      } catch (IllegalArgumentException e) {
        throw new BadRecordException(String.valueOf(e.getMessage())).in(name);
      }
    }
    return new ArrayList<>(metrics.values());
  }

  private static Metric metric(String name, JsonNode value) {
    // A trend may fall, and a site's own series may be a temperature.
    boolean signed =
        name.equals(MetricNames.MEMORY_TREND)
            || (!MetricNames.KNOWN.contains(name)
                && value.path("source").asString("").equals(Metric.SERIES));
    Function<JsonNode, Double> figure = each -> Fields.number(each, signed ? -Double.MAX_VALUE : 0);
    if (!value.isObject()) {
      return Metric.average(name, figure.apply(value), Metric.SUMMARY);
    }
    Fields fields = new Fields(value, METRIC_KEYS);
    Double avg = fields.get("avg", figure);
    Double max = fields.get("max", figure);
    if (avg == null && max == null) {
      throw new BadRecordException("needs an avg or a max");
    }
    return new Metric(
        name,
        Known.orNaN(Known.first(avg, max)),
        Known.orNaN(fields.get("min", figure)),
        Known.orNaN(max),
        Known.orNaN(fields.get("avgMin", figure)),
        Known.orNaN(fields.get("avgMax", figure)),
        avg == null || Boolean.TRUE.equals(fields.get("atMost", Fields::flag)),
        Objects.requireNonNullElse(fields.get("source", Fields::text), Metric.SUMMARY)
            .toLowerCase(Locale.ROOT),
        Objects.requireNonNullElse(fields.get("coverage", Fields::number), 1.0));
  }
}
