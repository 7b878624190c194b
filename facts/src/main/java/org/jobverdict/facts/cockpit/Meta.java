package org.jobverdict.facts.cockpit;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.json.Fields;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Hosts;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.States;
import org.jobverdict.facts.text.Timeline;
import org.jobverdict.facts.text.Times;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A job's meta.json. Its statistics are not read, since they count a silent node as zero.
 *
 * @param cluster as the file names it
 * @param exclusive whether the job had its nodes to itself
 */
record Meta(JobRecord job, @Nullable String cluster, String subCluster, boolean exclusive) {
  private static final Pattern HOST = Pattern.compile("[^\\s,\\[\\]]+");
  private static final Set<String> KEYS =
      Set.of(
          "jobId",
          "cluster",
          "subCluster",
          "user",
          "project",
          "partition",
          "jobState",
          "submitTime",
          "startTime",
          "duration",
          "walltime",
          "numNodes",
          "numHwthreads",
          "numAcc",
          "shared",
          "exclusive",
          "resources",
          "metaData");

  /** Throws {@link BadRecordException}, naming the key. */
  static Meta of(JsonNode object, ReadOptions options) {
    Fields fields = Fields.among(object, KEYS);
    String cluster = fields.get("cluster", Fields::text);
    JobRecord.Builder job =
        JobRecord.builder(options.clusterOf(cluster), fields.require("jobId", Meta::id));
    job.user = fields.get("user", Fields::text);
    job.account = fields.get("project", Fields::text);
    job.partition = fields.get("partition", Fields::text);
    job.state = fields.get("jobState", value -> States.parse(Fields.text(value)));
    Times times = new Times(options);
    // Go writes 0 for what it does not know.
    Function<JsonNode, @Nullable Instant> time =
        value -> Fields.seconds(value) == 0 ? null : times.parse("" + Fields.seconds(value));
    Instant start = fields.require("startTime", time);
    long elapsed = fields.require("duration", Fields::count);
    job.submit = fields.get("submitTime", time);
    job.start = start;
    job.elapsedSeconds = elapsed;
    job.end = start.plusSeconds(elapsed);
    Integer limit = fields.get("walltime", Meta::positive);
    // Old archives hold a placeholder here, and no job outlives its limit by half and an hour.
    job.timeLimitSeconds = limit == null || elapsed > 1.5 * limit + 3600 ? null : (long) limit;
    job.nodeCount = fields.get("numNodes", Meta::positive);
    job.cores = fields.get("numHwthreads", Meta::positive);
    job.gpus = fields.get("numAcc", Fields::count);
    allocate(job, fields.list("resources", Meta::share));
    Fields more =
        fields.get("metaData", data -> Fields.among(data, Set.of("jobName", "jobScript")));
    if (more != null) {
      job.name = more.get("jobName", Fields::text);
      job.script = more.get("jobScript", Fields::text);
    }
    Timeline.settle(job, false);
    String shared = fields.get("shared", Fields::text);
    return new Meta(
        job.build(),
        cluster,
        Objects.requireNonNullElse(fields.get("subCluster", Fields::text), ""),
        shared == null
            ? "1".equals(fields.get("exclusive", Fields::text))
            : shared.equalsIgnoreCase("none"));
  }

  /** A tool that rewrites JSON may turn 12 into 12.0. */
  private static String id(JsonNode value) {
    return value.isNumber() ? Long.toString(Fields.seconds(value)) : Fields.text(value);
  }

  private static @Nullable Integer positive(JsonNode value) {
    int count = Fields.count(value);
    return count == 0 ? null : count;
  }

  private static NodeShare share(JsonNode resource) {
    Fields fields = Fields.among(resource, Set.of("hostname", "hwthreads", "accelerators"));
    String host = fields.require("hostname", Fields::text);
    if (!HOST.matcher(host).matches()) {
      throw BadRecordException.about(host, "is not the name of one host");
    }
    List<Integer> cpus = fields.list("hwthreads", Fields::count);
    List<String> gpus = fields.list("accelerators", Fields::text);
    return new NodeShare(host, size(cpus), size(gpus), gpus, null, null, null, cpus, null);
  }

  private static @Nullable Integer size(List<?> ids) {
    return ids.isEmpty() ? null : ids.size();
  }

  private static void allocate(JobRecord.Builder job, List<NodeShare> shares) {
    Set<String> seen = new HashSet<>();
    List<String> hosts = new ArrayList<>();
    for (NodeShare share : shares) {
      if (!seen.add(share.node())) {
        throw BadRecordException.about(share.node(), "is given twice").in("resources");
      }
      hosts.add(share.node());
    }
    if (job.nodeCount != null && !hosts.isEmpty() && job.nodeCount != hosts.size()) {
      throw new BadRecordException(
          "numNodes is " + job.nodeCount + ", but resources lists " + hosts.size());
    }
    Hosts.assign(job, String.join(",", hosts));
    job.allocation = shares;
    job.cores = Known.first(job.cores, total(shares, NodeShare::cores));
    job.gpus = Known.first(job.gpus, total(shares, NodeShare::gpus));
  }

  /** Null unless every node has its figure. */
  static @Nullable Integer total(
      List<NodeShare> shares, Function<NodeShare, @Nullable Integer> figure) {
    double sum = shares.stream().mapToDouble(share -> Known.orNaN(figure.apply(share))).sum();
    return sum > 0 ? (int) sum : null;
  }

  Meta with(JobRecord other) {
    return new Meta(other, cluster, subCluster, exclusive);
  }

  /** By host. */
  Map<String, NodeShare> shares() {
    Map<String, NodeShare> shares = new HashMap<>();
    job.allocation().forEach(share -> shares.put(share.node(), share));
    return shares;
  }
}
