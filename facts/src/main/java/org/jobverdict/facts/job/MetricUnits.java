package org.jobverdict.facts.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The unit of each built-in metric. */
public final class MetricUnits {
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

  private MetricUnits() {}

  /** Empty for a ratio, a count, and a site's own metric. */
  public static String of(String metric) {
    return BY_METRIC.getOrDefault(metric, "");
  }

  private static Map<String, String> byMetric(Map<String, String> byUnit) {
    Map<String, String> units = new HashMap<>();
    byUnit.forEach(
        (unit, names) -> List.of(names.split(" ", -1)).forEach(name -> units.put(name, unit)));
    return Map.copyOf(units);
  }
}
