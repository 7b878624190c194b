package org.jobverdict.facts.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.job.Step;
import org.jobverdict.facts.job.Usage;

/** Jobs and steps as bytes. The layout lives in memory alone, so it is free to change. */
final class RowCodec {
  private RowCodec() {}

  static void pack(Packer out, JobRecord job) {
    out.text(job.rawId());
    out.word(job.user());
    out.word(job.account());
    out.word(job.partition());
    out.word(job.qos());
    out.word(job.reservation());
    out.text(job.name());
    out.constant(job.state());
    out.whole(job.exitCode());
    out.flag(job.started());
    out.time(job.submit());
    out.time(job.start());
    out.time(job.end());
    out.whole(job.elapsedSeconds());
    out.whole(job.timeLimitSeconds());
    out.text(job.nodeList());
    out.whole(job.nodeCount());
    out.whole(job.cores());
    out.whole(job.requestedCores());
    out.whole(job.tasks());
    out.whole(job.gpus());
    out.word(job.gpuModel());
    out.flag(job.sharesGpu());
    out.whole(job.memoryBytes());
    out.constant(job.launchMode());
    out.text(job.commandLine());
    out.text(job.script());
    pack(out, job.usage());
    out.varint(job.allocation().size());
    job.allocation().forEach(share -> pack(out, share));
    out.varint(job.metrics().size());
    job.metrics().forEach(metric -> pack(out, metric));
    out.varint(job.attributes().size());
    job.attributes()
        .forEach(
            (key, value) -> {
              out.word(key);
              out.text(value);
            });
  }

  static void pack(Packer out, Step step) {
    out.word(step.name());
    out.constant(step.state());
    out.number(step.start());
    out.number(step.end());
    out.number(step.elapsedSeconds());
    out.number(step.nodes());
    out.number(step.tasks());
    out.number(step.cpuSeconds());
    out.number(step.polledCpuSeconds());
    out.number(step.taskMemoryBytes());
    out.number(step.memoryBytes());
    out.number(step.gpuPercentSum());
    out.number(step.gpuMemoryBytes());
    out.number(step.readBytes());
    out.number(step.writtenBytes());
  }

  private static void pack(Packer out, Usage usage) {
    out.decimal(usage.cpuSeconds());
    out.whole(usage.stepMemoryBytes());
    out.whole(usage.peakMemoryBytes());
    out.whole(usage.nodeMemoryBytes());
    out.decimal(usage.gpuPercentSum());
    out.whole(usage.gpuMemoryBytes());
    out.whole(usage.readBytes());
    out.whole(usage.writtenBytes());
    out.constant(usage.scope());
  }

  private static void pack(Packer out, NodeShare share) {
    out.word(share.node());
    out.whole(share.cores());
    out.whole(share.gpus());
    out.varint(share.gpuIds().size());
    share.gpuIds().forEach(out::word);
    out.whole(share.memoryBytes());
    out.whole(share.nodeCores());
    out.whole(share.nodeGpus());
    out.varint(share.coreIds().size());
    share.coreIds().forEach(out::varint);
    out.whole(share.threadsPerCore());
  }

  private static void pack(Packer out, Metric metric) {
    out.word(metric.name());
    out.number(metric.avg());
    out.number(metric.min());
    out.number(metric.max());
    out.number(metric.avgMin());
    out.number(metric.avgMax());
    out.varint(metric.atMost() ? 1 : 0);
    out.word(metric.source());
    out.number(metric.coverage());
  }

  static JobRecord job(Unpacker in, String cluster, String id) {
    JobRecord.Builder job = JobRecord.builder(cluster, id);
    job.rawId = in.text();
    job.user = in.word();
    job.account = in.word();
    job.partition = in.word();
    job.qos = in.word();
    job.reservation = in.word();
    job.name = in.text();
    job.state = in.constant(JobState.class);
    job.exitCode = in.count();
    job.started = in.flag();
    job.submit = in.time();
    job.start = in.time();
    job.end = in.time();
    job.elapsedSeconds = in.whole();
    job.timeLimitSeconds = in.whole();
    job.nodeList = in.text();
    job.nodeCount = in.count();
    job.cores = in.count();
    job.requestedCores = in.count();
    job.tasks = in.count();
    job.gpus = in.count();
    job.gpuModel = in.word();
    job.sharesGpu = in.flag();
    job.memoryBytes = in.whole();
    job.launchMode = in.constant(LaunchMode.class);
    job.commandLine = in.text();
    job.script = in.text();
    job.usage =
        new Usage(
            in.decimal(),
            in.whole(),
            in.whole(),
            in.whole(),
            in.decimal(),
            in.whole(),
            in.whole(),
            in.whole(),
            in.constant(Usage.Scope.class));
    job.allocation = list(in, RowCodec::share);
    job.metrics = list(in, RowCodec::metric);
    Map<String, String> attributes = new HashMap<>();
    for (long left = in.varint(); left > 0; left--) {
      attributes.put(in.presentWord(), Objects.requireNonNull(in.text()));
    }
    job.attributes = attributes;
    return job.build();
  }

  static Step step(Unpacker in) {
    return new Step(
        in.presentWord(),
        in.constant(JobState.class),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number());
  }

  private static NodeShare share(Unpacker in) {
    return new NodeShare(
        in.presentWord(),
        in.count(),
        in.count(),
        list(in, Unpacker::presentWord),
        in.whole(),
        in.count(),
        in.count(),
        list(in, ids -> (int) ids.varint()),
        in.count());
  }

  private static Metric metric(Unpacker in) {
    return new Metric(
        in.presentWord(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.varint() == 1,
        in.presentWord(),
        in.number());
  }

  private static <T> List<T> list(Unpacker in, Function<Unpacker, T> item) {
    List<T> items = new ArrayList<>();
    for (long left = in.varint(); left > 0; left--) {
      items.add(item.apply(in));
    }
    return items;
  }
}
