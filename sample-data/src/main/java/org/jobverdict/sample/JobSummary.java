package org.jobverdict.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.StringJoiner;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** The {@code JS1:} summary that Jobstats leaves in a job's AdminComment. */
final class JobSummary {
  private JobSummary() {}

  static String of(SampleJob job) throws IOException {
    StringJoiner nodes = new StringJoiner(",", "{", "}");
    for (int node = 0; node < job.nodes(); node++) {
      nodes.add("\"" + job.node(node) + "\":" + node(job));
    }
    String json =
        "{\"total_time\":"
            + job.elapsedSeconds()
            + ",\"gpus\":"
            + job.workload().gpus() * job.nodes()
            + ",\"nodes\":"
            + nodes
            + "}";
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream gzip = new StoredGzip(bytes)) {
      gzip.write(json.getBytes(UTF_8));
    }
    return "JS1:" + Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static String node(SampleJob job) {
    StringJoiner fields = new StringJoiner(",", "{", "}");
    fields.add("\"cpus\":" + job.coresPerNode());
    fields.add("\"total_time\":" + Math.round(job.cpuSeconds() / job.nodes()));
    fields.add("\"used_memory\":" + job.usedBytesPerNode());
    fields.add("\"total_memory\":" + ((long) job.memoryGib() << 30));
    if (job.workload().gpus() > 0) {
      // A mean, and so below the high-water mark that accounting keeps.
      fields.add("\"gpu_utilization\":" + eachGpu(job, Math.round(job.gpuPercent() * 0.9)));
      fields.add("\"gpu_used_memory\":" + eachGpu(job, job.usedBytesPerGpu()));
      fields.add("\"gpu_total_memory\":" + eachGpu(job, 40L << 30));
    }
    return fields.toString();
  }

  private static String eachGpu(SampleJob job, long value) {
    StringJoiner gpus = new StringJoiner(",", "{", "}");
    for (int gpu = 0; gpu < job.workload().gpus(); gpu++) {
      gpus.add("\"" + gpu + "\":" + value);
    }
    return gpus.toString();
  }

  /** Builds of zlib compress differently, and a seed must give the same bytes everywhere. */
  private static final class StoredGzip extends GZIPOutputStream {
    StoredGzip(OutputStream out) throws IOException {
      super(out, 4096);
      def.setLevel(Deflater.NO_COMPRESSION);
    }
  }
}
