package org.jobverdict.service.prometheus;

import static java.util.Objects.requireNonNull;
import static org.jobverdict.service.prometheus.Preset.gauge;
import static org.jobverdict.service.prometheus.Preset.rate;

import java.util.List;
import java.util.Locale;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.service.prometheus.Preset.Term;
import org.jobverdict.service.series.SeriesMapping;

/** The exporters that need no mapping. Where two give the same series, the earlier one is used. */
enum Exporter {
  NODE_EXPORTER(""),
  JOBSTATS_CGROUP("jobid"),
  JOBSTATS_GPU("jobid"),
  DCGM_EXPORTER("hpc_job");

  static final String CPU_SECONDS = "node_cpu_seconds_total";

  private static final double MIB = 1 << 20;
  private static final double MAX_BYTES = 1e15;
  private static final double MAX_GPU_BYTES = 1e13;
  private static final double MAX_GPU_WATTS = 1e4;
  private static final double MAX_MEGABYTES = 1e6;
  private static final double MAX_RATE = 1e13;
  private static final double MAX_COUNT = 1e6;

  private static final List<Preset> OF_NODES = node();

  private final String jobLabel;

  Exporter(String jobLabel) {
    this.jobLabel = jobLabel;
  }

  /** As in the settings. */
  String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  String jobLabel() {
    return jobLabel;
  }

  boolean readsGpus() {
    return this == JOBSTATS_GPU || this == DCGM_EXPORTER;
  }

  /** Of two with the same name and part, the later is used only where the earlier has no data. */
  List<Preset> presets() {
    return switch (this) {
      case NODE_EXPORTER -> OF_NODES;
      case JOBSTATS_CGROUP -> cgroup();
      case JOBSTATS_GPU -> jobstatsGpu().stream().map(preset -> preset.by("ordinal")).toList();
      case DCGM_EXPORTER -> dcgm().stream().map(preset -> preset.by("gpu")).toList();
    };
  }

  private static List<Preset> node() {
    Term available = Term.of("node_memory_MemAvailable_bytes");
    return List.of(
        rate(SeriesNames.CPU, 100, 100, mode("idle"), new Term(CPU_SECONDS, "iowait", 1, false))
            .takenFrom(100)
            .by("cpu"),
        share(SeriesNames.CPU_USER, "user"),
        share(SeriesNames.CPU_SYSTEM, "system"),
        share(SeriesNames.CPU_IDLE, "idle"),
        share(SeriesNames.CPU_NICE, "nice"),
        share(SeriesNames.CPU_IOWAIT, "iowait"),
        gauge(SeriesNames.NODE_CORES, 1, MAX_COUNT, mode("idle")),
        gauge(SeriesNames.LOAD, 1, MAX_COUNT, Term.of("node_load1")),
        gauge(
            SeriesNames.MEMORY,
            1,
            MAX_BYTES,
            Term.of("node_memory_MemTotal_bytes"),
            new Term(available.metric(), "", -1, true)),
        gauge(SeriesNames.MEMORY_FREE, 1, MAX_BYTES, available),
        disk(SeriesNames.DISK_READ, "node_disk_read_bytes_total"),
        disk(SeriesNames.DISK_WRITE, "node_disk_written_bytes_total"),
        network(SeriesNames.NET_BYTES, "node_network_%s_bytes_total"),
        network(SeriesNames.NET_PACKETS, "node_network_%s_packets_total"),
        infiniband(SeriesNames.MPI_BYTES, "node_infiniband_port_data_%s_bytes_total"),
        infiniband(SeriesNames.MPI_PACKETS, "node_infiniband_port_packets_%s_total"),
        rate(
                SeriesNames.ECC_ERRORS,
                1,
                MAX_RATE,
                Term.of("node_edac_correctable_errors_total"),
                new Term("node_edac_uncorrectable_errors_total", "", 1, false))
            .by("controller"));
  }

  private static Term mode(String mode) {
    return new Term(CPU_SECONDS, mode, 1, true);
  }

  private static Preset share(String name, String mode) {
    return rate(name, 100, 100, mode(mode)).by("cpu");
  }

  private static Preset disk(String name, String metric) {
    return rate(name, 1e-6, MAX_MEGABYTES, Term.of(metric))
        .by("device")
        .only(devices(name, "name"));
  }

  private static Preset network(String name, String metric) {
    return bothWays(name, metric, "receive", "transmit")
        .by("device")
        .only(devices(name, "interface"));
  }

  /** Those that count for Telegraf too: volumes and bonds would repeat what lies beneath them. */
  private static String devices(String name, String tag) {
    return SeriesMapping.presets().rules().stream()
        .filter(rule -> rule.definition().name().equals(name))
        .map(rule -> requireNonNull(rule.definition().where().get(tag)))
        .findFirst()
        .orElseThrow();
  }

  private static Preset infiniband(String name, String metric) {
    return bothWays(name, metric, "received", "transmitted").by("device", "port");
  }

  private static Preset bothWays(String name, String metric, String in, String out) {
    return rate(
        name, 1, MAX_RATE, Term.of(metric.replace("%s", in)), Term.of(metric.replace("%s", out)));
  }

  private static List<Preset> cgroup() {
    return List.of(
        rate(SeriesNames.BUSY_CORES, 1, MAX_COUNT, Term.of("cgroup_cpu_total_seconds")),
        gauge(
            SeriesNames.MEMORY,
            1,
            MAX_BYTES,
            Term.of("cgroup_memory_rss_bytes"),
            new Term("cgroup_memory_shmem_bytes", "", 1, false)));
  }

  private static List<Preset> jobstatsGpu() {
    return List.of(
        gauge(SeriesNames.GPU, 1, 100, Term.of("nvidia_gpu_duty_cycle")),
        gauge(SeriesNames.GPU, 100, 100, Term.of("nvidia_gpu_graphics_util_percent")),
        gpuBytes(SeriesNames.GPU_MEMORY_BYTES, 1, Term.of("nvidia_gpu_memory_used_bytes")),
        gpuBytes(SeriesNames.GPU_MEMORY_TOTAL, 1, Term.of("nvidia_gpu_memory_total_bytes")),
        gauge(
            SeriesNames.GPU_POWER,
            1e-3,
            MAX_GPU_WATTS,
            Term.of("nvidia_gpu_power_usage_milliwatts")));
  }

  private static List<Preset> dcgm() {
    Term used = Term.of("DCGM_FI_DEV_FB_USED");
    return List.of(
        gauge(SeriesNames.GPU, 1, 100, Term.of("DCGM_FI_DEV_GPU_UTIL")),
        gauge(SeriesNames.GPU, 100, 100, Term.of("DCGM_FI_PROF_GR_ENGINE_ACTIVE")),
        gpuBytes(SeriesNames.GPU_MEMORY_BYTES, MIB, used),
        gpuBytes(SeriesNames.GPU_MEMORY_TOTAL, MIB, used, Term.of("DCGM_FI_DEV_FB_FREE")),
        gauge(SeriesNames.GPU_POWER, 1, MAX_GPU_WATTS, Term.of("DCGM_FI_DEV_POWER_USAGE")),
        // The names and units since dcgm-exporter 4.9.
        gauge(SeriesNames.GPU, 100, 100, Term.of("DCGM_FI_DEV_GPU_UTIL_RATIO")),
        gauge(SeriesNames.GPU, 100, 100, Term.of("DCGM_FI_PROF_GR_ENGINE_UTIL_RATIO")),
        gpuBytes(SeriesNames.GPU_MEMORY_BYTES, 1, Term.of("DCGM_FI_DEV_FB_USED_BYTES")),
        gpuBytes(SeriesNames.GPU_MEMORY_TOTAL, 1, Term.of("DCGM_FI_DEV_FB_CAPACITY_BYTES")),
        gauge(SeriesNames.GPU_POWER, 1, MAX_GPU_WATTS, Term.of("DCGM_FI_DEV_BOARD_POWER_WATTS")));
  }

  private static Preset gpuBytes(String name, double scale, Term... terms) {
    return gauge(name, scale, MAX_GPU_BYTES, terms);
  }
}
