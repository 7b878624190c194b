package org.jobverdict.facts.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.jobverdict.facts.job.Metric.SUMMARY;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.zip.GZIPInputStream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Hosts;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The summary that Jobstats leaves in AdminComment: "JS1:", then gzipped JSON in base64. */
public final class JobstatsSummary {
  /** A node with 8 GPUs takes about 600 bytes. */
  static final int MAX_BYTES = 8 << 20;

  private static final int USUAL_BYTES = 1 << 16;
  private static final Object LARGE = new Object();
  private static final String PREFIX = "JS1:";

  private final JobRecord.Builder job;
  private final JsonNode summary;
  private final List<JsonNode> nodes;
  private final List<Metric> metrics = new ArrayList<>();

  private JobstatsSummary(JobRecord.Builder job, JsonNode summary) {
    this.job = job;
    this.summary = summary;
    this.nodes = List.copyOf(summary.path("nodes").values());
  }

  /**
   * Adds the summary's metrics to the job, and what it shows of the allocation. Any other comment,
   * and Jobstats' words for "no data", change nothing.
   *
   * @throws BadRecordException if the summary is damaged, in which case the job is unchanged
   */
  public static void apply(String adminComment, JobRecord.Builder job) {
    if (adminComment.startsWith(PREFIX)
        && !adminComment.equals("JS1:Short")
        && !adminComment.equals("JS1:None")) {
      decode(adminComment.substring(PREFIX.length()), job);
    }
  }

  private static void decode(String encoded, JobRecord.Builder job) {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(encoded)))) {
      byte[] head = in.readNBytes(USUAL_BYTES);
      if (head.length < USUAL_BYTES) {
        add(head, job);
      } else {
        // A few bytes of input can stand for tens of megabytes, so large ones take turns.
        synchronized (LARGE) {
          add(
              new SequenceInputStream(new ByteArrayInputStream(head), in).readNBytes(MAX_BYTES + 1),
              job);
        }
      }
    } catch (BadRecordException e) {
      throw e;
    } catch (IOException | IllegalArgumentException | JacksonException e) {
      throw damaged("is cut off or damaged");
    }
  }

  private static void add(byte[] json, JobRecord.Builder job) {
    if (json.length > MAX_BYTES) {
      throw damaged("unpacks to more than the limit of 8 MiB");
    }
    if (Allowance.tooManyValues(new String(json, ISO_8859_1))) {
      throw damaged("has " + Allowance.TOO_MANY_VALUES);
    }
    JsonNode summary = Json.MAPPER.readTree(json);
    if (!summary.path("nodes").isObject()) {
      throw damaged("lists no nodes");
    }
    new JobstatsSummary(job, summary).addToJob();
  }

  private static BadRecordException damaged(String how) {
    return new BadRecordException(
        "the Jobstats summary " + how + ", so the job is judged without it");
  }

  private void addToJob() {
    if (nodes.isEmpty()) {
      return;
    }
    List<NodeShare> shares = new ArrayList<>();
    for (Map.Entry<String, JsonNode> node : summary.path("nodes").properties()) {
      shares.add(share(node.getKey(), node.getValue()));
    }
    // Where a node's exporter was down, the others' figures are not the job's.
    if (job.nodeCount != null && nodes.size() < job.nodeCount) {
      return;
    }
    if (job.nodeList == null) {
      Hosts.assign(job, String.join(",", summary.path("nodes").propertyNames()));
    }
    job.allocation = shares;
    int gpus = shares.stream().mapToInt(share -> share.gpuIds().size()).sum();
    JsonNode stated = summary.path("gpus");
    if (job.gpus == null
        && (gpus > 0 || stated.isInt() || (stated.isBoolean() && !stated.booleanValue()))) {
      job.gpus = Math.max(gpus, stated.isInt() ? stated.intValue() : 0);
    }
    job.cores = Known.first(job.cores, count(total(node -> amount(node.path("cpus")))));
    addCpu();
    addMemory();
    addGpus(Math.max(gpus, job.gpus == null ? 0 : job.gpus));
    job.metrics = metrics;
  }

  private static NodeShare share(String name, JsonNode node) {
    TreeSet<String> ids = new TreeSet<>(node.path("gpu_total_memory").propertyNames());
    ids.addAll(node.path("gpu_utilization").propertyNames());
    double memory = amount(node.path("total_memory"));
    return new NodeShare(
        name,
        count(amount(node.path("cpus"))),
        ids.isEmpty() ? null : ids.size(),
        List.copyOf(ids),
        memory > 0 ? Math.round(memory) : null,
        null,
        null);
  }

  private void addCpu() {
    double seconds = amount(summary.path("total_time"));
    double cpu =
        100
            * total(node -> amount(node.path("total_time")))
            / (seconds * total(node -> amount(node.path("cpus"))));
    if (cpu > 0 && Double.isFinite(cpu)) {
      DoubleSummaryStatistics byNode =
          over(
              node ->
                  100 * amount(node.path("total_time")) / (seconds * amount(node.path("cpus"))));
      metrics.add(
          Metric.average(MetricNames.CPU, cpu, SUMMARY)
              .withNodeRange(byNode.getMin(), byNode.getMax()));
    }
  }

  private void addMemory() {
    DoubleSummaryStatistics used = over(node -> amount(node.path("used_memory")));
    double allocated = total(node -> amount(node.path("total_memory")));
    if (used.getSum() > 0) {
      metrics.add(
          Metric.peak(MetricNames.MEMORY, used.getSum(), SUMMARY)
              .withNodeRange(Double.NaN, used.getMax()));
    }
    if (used.getSum() > 0 && allocated >= 1) {
      metrics.add(
          Metric.exactPeak(MetricNames.MEMORY_SHARE, 100 * used.getSum() / allocated, SUMMARY));
    }
    job.memoryBytes = Known.first(job.memoryBytes, allocated >= 1 ? Math.round(allocated) : null);
  }

  private void addGpus(int gpus) {
    DoubleSummaryStatistics use = overGpus("gpu_utilization");
    if (use.getCount() == gpus && gpus > 0) {
      metrics.add(Metric.average(MetricNames.GPU, use.getAverage(), SUMMARY));
      metrics.add(Metric.average(MetricNames.GPU_LEAST, use.getMin(), SUMMARY));
    } else if (use.getCount() > 0) {
      metrics.add(Metric.average(MetricNames.GPU_LEAST, use.getMin(), SUMMARY).asBound());
    }
    DoubleSummaryStatistics used = overGpus("gpu_used_memory");
    DoubleSummaryStatistics size = overGpus("gpu_total_memory");
    if (used.getCount() == gpus && size.getCount() == gpus && size.getSum() >= 1) {
      metrics.add(
          Metric.peak(MetricNames.GPU_MEMORY, 100 * used.getSum() / size.getSum(), SUMMARY));
      metrics.add(Metric.peak(MetricNames.GPU_MEMORY_BYTES, used.getSum(), SUMMARY));
    }
  }

  /** NaN if any node lacks the figure. */
  private double total(ToDoubleFunction<JsonNode> figure) {
    return over(figure).getSum();
  }

  private DoubleSummaryStatistics over(ToDoubleFunction<JsonNode> figure) {
    return nodes.stream().mapToDouble(figure).summaryStatistics();
  }

  private DoubleSummaryStatistics overGpus(String key) {
    return nodes.stream()
        .flatMap(node -> node.path(key).values().stream())
        .mapToDouble(JobstatsSummary::amount)
        .filter(Double::isFinite)
        .summaryStatistics();
  }

  /** Exporters mark a missing sample with an absurd value at times. */
  private static double amount(JsonNode value) {
    double amount = value.isNumber() ? value.numberValue().doubleValue() : Double.NaN;
    return amount >= 0 && amount < 0x1p60 ? amount : Double.NaN;
  }

  private static @Nullable Integer count(double value) {
    return value >= 1 ? (int) value : null;
  }
}
