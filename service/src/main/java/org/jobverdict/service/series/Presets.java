package org.jobverdict.service.series;

import static org.jobverdict.service.series.ValueKind.COUNTER;
import static org.jobverdict.service.series.ValueKind.GAUGE;
import static org.jobverdict.service.series.ValueKind.INTERVAL_MEAN;
import static org.jobverdict.service.series.ValueKind.INTERVAL_SUM;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.service.series.SeriesRule.Definition;

/** The rules for Telegraf's inputs and for Slurm's profile plugin. */
final class Presets {
  private static final double MEGA = 1e-6;
  private static final double MAX_BYTES = 1e15;
  private static final double MAX_CORES = 1e5;
  private static final double MAX_WATTS = 1e6;

  /** Well under 2^64, which hardware reports for a counter that it lacks. */
  private static final double MAX_COUNT = 9e18;

  private Presets() {}

  /** The points that some rules share. */
  private record Input(String measurement, String part, String jobTag, Map<String, String> where) {
    Input(String measurement, String part, Map<String, String> where) {
      this(measurement, part, "", where);
    }

    Definition rule(String name, ValueKind kind, double scale, double max, String... fields) {
      return new Definition(
          name, measurement, List.of(fields), where, part, jobTag, kind, scale, 0, 0, max);
    }

    Definition counter(String name, double scale, String... fields) {
      return rule(name, COUNTER, scale, scale * MAX_COUNT, fields);
    }
  }

  static Stream<Definition> all() {
    return Stream.of(processors(), node(), traffic(), gpus(), hardware(), slurm(false), slurm(true))
        .flatMap(Function.identity());
  }

  private static Stream<Definition> processors() {
    Input cpu = new Input("cpu", "{cpu}", Map.of("cpu", "cpu(\\d+)|cpu-total"));
    // A CPU that waits for I/O does no work, though Telegraf's usage_active counts it.
    List<String> resting = List.of("usage_idle", "usage_iowait");
    return Stream.of(
        new Definition(
            SeriesNames.CPU,
            "cpu",
            resting,
            cpu.where,
            cpu.part,
            "",
            INTERVAL_MEAN,
            -1,
            100,
            0,
            100),
        cpu.rule(SeriesNames.CPU_USER, INTERVAL_MEAN, 1, 100, "usage_user"),
        cpu.rule(SeriesNames.CPU_SYSTEM, INTERVAL_MEAN, 1, 100, "usage_system"),
        cpu.rule(SeriesNames.CPU_IDLE, INTERVAL_MEAN, 1, 100, "usage_idle"),
        cpu.rule(SeriesNames.CPU_NICE, INTERVAL_MEAN, 1, 100, "usage_nice"),
        cpu.rule(SeriesNames.CPU_IOWAIT, INTERVAL_MEAN, 1, 100, "usage_iowait"));
  }

  private static Stream<Definition> node() {
    Input mem = new Input("mem", "", Map.of());
    Input system = new Input("system", "", Map.of());
    // With the tag server, the reading is of another machine than the host.
    Input ipmi =
        new Input("ipmi_sensor", "", Map.of("name", "instantaneous_power_reading", "server", ""));
    return Stream.of(
        mem.rule(SeriesNames.MEMORY, GAUGE, 1, MAX_BYTES, "used"),
        mem.rule(SeriesNames.MEMORY_FREE, GAUGE, 1, MAX_BYTES, "available"),
        system.rule(SeriesNames.LOAD, GAUGE, 1, 1e7, "load1"),
        system.rule(SeriesNames.NODE_CORES, GAUGE, 1, MAX_CORES, "n_cpus"),
        ipmi.rule(SeriesNames.POWER, GAUGE, 1, MAX_WATTS, "value"));
  }

  private static Stream<Definition> traffic() {
    // Partitions, RAID and device-mapper devices repeat the traffic of the disks under them.
    Input disk =
        new Input(
            "diskio", "{name}", Map.of("name", "(?:[shv]|xv)d[a-z]+|nvme\\d+n\\d+|mmcblk\\d+"));
    // So do bonds, bridges and VLANs.
    String physical = "(?!lo$|all$|bond|team|br|virbr|docker|veth|vlan|tun|tap)[^.]+";
    Input net = new Input("net", "{interface}", Map.of("interface", physical));
    Input infiniband = new Input("infiniband", "{device}:{port}", Map.of());
    Input lustre = new Input("lustre2", "{name}", Map.of("client", "", "jobid", ""));
    return Stream.of(
        disk.counter(SeriesNames.DISK_READ, MEGA, "read_bytes"),
        disk.counter(SeriesNames.DISK_WRITE, MEGA, "write_bytes"),
        net.counter(SeriesNames.NET_BYTES, 1, "bytes_sent", "bytes_recv"),
        net.counter(SeriesNames.NET_PACKETS, 1, "packets_sent", "packets_recv"),
        // These count words of four bytes.
        infiniband.counter(SeriesNames.MPI_BYTES, 4, "port_xmit_data", "port_rcv_data"),
        infiniband.counter(SeriesNames.MPI_PACKETS, 1, "port_xmit_packets", "port_rcv_packets"),
        lustre.counter(SeriesNames.LUSTRE_READ, MEGA, "read_bytes"),
        lustre.counter(SeriesNames.LUSTRE_WRITE, MEGA, "write_bytes"),
        lustre.counter(SeriesNames.LUSTRE_OPENS, 1, "open"));
  }

  private static Stream<Definition> gpus() {
    Input gpu = new Input("nvidia_smi", "{index}", Map.of("index", "\\d+"));
    return Stream.of(
        gpu.rule(SeriesNames.GPU, GAUGE, 1, 100, "utilization_gpu"),
        gpu.rule(SeriesNames.GPU_MEMORY_BYTES, GAUGE, Numbers.MEBIBYTE, MAX_BYTES, "memory_used"),
        gpu.rule(SeriesNames.GPU_MEMORY_TOTAL, GAUGE, Numbers.MEBIBYTE, MAX_BYTES, "memory_total"),
        gpu.rule(SeriesNames.GPU_POWER, GAUGE, 1, MAX_WATTS, "power_draw"),
        gpuErrors("dram", "ecc_errors_volatile_dram_", "correctable", "uncorrectable"),
        gpuErrors("sram", "ecc_errors_volatile_sram_", "correctable", "uncorrectable"),
        // Before its schema v13, Telegraf gives only the repairs that errors led to.
        gpuErrors("rows", "remapped_rows_", "correctable", "uncorrectable"),
        gpuErrors("pages", "retired_pages_", "multiple_single_bit", "double_bit"));
  }

  private static Definition gpuErrors(String place, String prefix, String mild, String grave) {
    return new Input("nvidia_smi", "gpu{index}-" + place, Map.of())
        .counter(SeriesNames.ECC_ERRORS, 1, prefix + mild, prefix + grave);
  }

  private static Stream<Definition> hardware() {
    return Stream.of(
        event(SeriesNames.INSTRUCTIONS, "INST_RETIRED\\.ANY"),
        event(SeriesNames.CYCLES, "CPU_CLK_UNHALTED\\.THREAD"),
        event(SeriesNames.L1_MISSES, "MEM_LOAD(?:_UOPS)?_RETIRED\\.L1_MISS"),
        event(SeriesNames.LLC_MISSES, "MEM_LOAD(?:_UOPS)?_RETIRED\\.L3_MISS"),
        new Input("ras", "socket{socket_id}", Map.of())
            .counter(
                SeriesNames.ECC_ERRORS,
                1,
                "memory_read_corrected_errors",
                "memory_read_uncorrectable_errors",
                "memory_write_corrected_errors",
                "memory_write_uncorrectable_errors"));
  }

  private static Definition event(String name, String event) {
    return new Input("pmu_metric", "{cpu}", Map.of("event", event, "cpu", "\\d+"))
        .counter(name, 1, "scaled");
  }

  /** With ProfileInfluxDBFlags=grouped_fields, a task's figures come as fields of one line. */
  private static Stream<Definition> slurm(boolean grouped) {
    double mebi = Numbers.MEBIBYTE * MEGA;
    return Stream.of(
        task(grouped, "CPUUtilization", SeriesNames.BUSY_CORES, INTERVAL_MEAN, 0.01, MAX_CORES),
        task(grouped, "RSS", SeriesNames.MEMORY, GAUGE, 1024, MAX_BYTES),
        task(grouped, "ReadMB", SeriesNames.IO_READ, INTERVAL_SUM, mebi, 1e9),
        task(grouped, "WriteMB", SeriesNames.IO_WRITE, INTERVAL_SUM, mebi, 1e9));
  }

  private static Definition task(
      boolean grouped, String figure, String name, ValueKind kind, double scale, double max) {
    // The datasets for a node's network and file system have a ReadMB too, but no numbered task.
    return new Input(grouped ? "task" : figure, "{step}.{task}", "job", Map.of("task", "\\d+"))
        .rule(name, kind, scale, max, grouped ? figure : "value");
  }
}
