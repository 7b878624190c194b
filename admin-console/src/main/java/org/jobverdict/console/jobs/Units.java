package org.jobverdict.console.jobs;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jobverdict.console.frame.Words;
import org.jobverdict.facts.job.JobState;
import org.jspecify.annotations.Nullable;

/** Metrics in their own units. */
public final class Units {
  private static final Map<String, String> BY_METRIC =
      byMetric(
          Map.of(
              "%",
              "cpu cpu-core cpu-user cpu-system cpu-idle cpu-nice cpu-iowait gpu gpu-least gpu-memory"
                  + " memory-share imbalance memory-trend-fit flops-share memory-bandwidth-share",
              "bytes",
              "memory memory-free memory-node-peak gpu-memory-bytes gpu-memory-total packet-size",
              "bytes/s",
              "mpi-bytes net-bytes memory-bandwidth",
              "bytes/h",
              "memory-trend",
              "MB/s",
              "io-read io-write disk-read disk-write lustre-read lustre-write",
              "/s",
              "mpi-packets net-packets lustre-opens l1-misses llc-misses instructions cycles ecc-errors flops",
              "s",
              "idle-longest idle-at-end gpu-idle-at-end slow-at-end",
              "W",
              "power gpu-power",
              "kWh",
              "energy gpu-energy",
              "cores",
              "busy-cores"));

  private Units() {}

  /** Empty for a ratio, and for a site's own metric. */
  static String of(String metric) {
    return BY_METRIC.getOrDefault(metric, "");
  }

  public static String show(String metric, @Nullable Double value) {
    if (value == null || !Double.isFinite(value)) {
      return Words.UNKNOWN;
    }
    String unit = of(metric);
    return switch (unit) {
      case "%" -> Words.percent(value);
      case "s" -> Words.duration(value);
      case "bytes", "bytes/s", "bytes/h" ->
          (value < 0 ? "-" : "") + Words.bytes(Math.abs(value)) + unit.substring("bytes".length());
      // Ratios lie near 1, where one decimal would hide which side of a threshold they are on.
      case "" ->
          Math.abs(value) < 100
              ? BigDecimal.valueOf(value)
                  .round(new MathContext(3))
                  .stripTrailingZeros()
                  .toPlainString()
              : Words.number(value);
      case "/s" -> Words.number(value) + unit;
      default -> Words.number(value) + "\u00a0" + unit;
    };
  }

  /** With "at most" where only a bound is known. */
  public static String show(String metric, double value, boolean atMost) {
    return (atMost && value > 0 ? "at most " : "") + show(metric, value);
  }

  /** Such as "out of memory" for Slurm's OUT_OF_MEMORY. */
  public static String state(@Nullable JobState state) {
    return state == null
        ? Words.UNKNOWN
        : state.toString().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static Map<String, String> byMetric(Map<String, String> byUnit) {
    Map<String, String> units = new HashMap<>();
    byUnit.forEach(
        (unit, names) -> List.of(names.split(" ")).forEach(name -> units.put(name, unit)));
    return Map.copyOf(units);
  }
}
