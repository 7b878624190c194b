package org.jobverdict.service.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jobverdict.service.remote.History.means;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.jobverdict.facts.series.Series;
import org.jobverdict.service.Api;
import org.jobverdict.service.Daemon;
import org.jobverdict.service.prometheus.PrometheusCheck;
import org.jobverdict.service.prometheus.PrometheusSource;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.sources.Finding;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Prometheus, which refuses a query of over 4,000 samples. */
class PrometheusTest {
  private static final History SHORT = new History(1200, 15);
  private static final History LONG = new History(7 * 3600, 45);
  private static final History DENSE = new History(12_000, 1);
  private static final String ODD = "a.b|c\"}\\/ é";

  private static int port;
  private static Daemon exporter;
  private static Daemon prometheus;

  @BeforeAll
  static void start(@TempDir Path dir) throws Exception {
    nodes();
    gpus();
    cpu(LONG, "long:9100", 0, t -> t > 9000 && t < 10_800 ? Double.NaN : 0.25 * t);
    DENSE.metric("node_load1{instance='dense:9100'}", t -> t == 5000 ? 90 : 2);
    int exporterPort = Daemon.freePort();
    exporter =
        Daemon.start(
            exporterPort,
            dir.resolve("exporter.log"),
            Map.of(),
            Daemon.require("prometheus-node-exporter"),
            "--collector.disable-defaults",
            "--collector.cpu",
            "--collector.meminfo",
            "--collector.loadavg",
            "--collector.netdev",
            "--collector.netdev.device-exclude=^$",
            "--collector.diskstats",
            "--web.listen-address=127.0.0.1:" + exporterPort);
    String scraping =
        """
        scrape_configs:
        - job_name: node
          scrape_interval: 500ms
          static_configs: [{targets: ['127.0.0.1:%d'], labels: {instance: 'real:9100'}}]
          # Loopback is the one interface that every machine has.
          metric_relabel_configs:
          - {source_labels: [device], regex: lo, target_label: device, replacement: eth99}
        """;
    port = Daemon.freePort();
    String history = SHORT.text() + LONG.text() + DENSE.text();
    prometheus = Outside.prometheus(dir, port, history, scraping.formatted(exporterPort));
  }

  private static void cpu(History history, String host, int cpu, IntToDoubleFunction idle) {
    history.metric(
        "node_cpu_seconds_total{instance='%s',cpu='%d',mode='idle'}".formatted(host, cpu), idle);
  }

  private static void nodes() {
    String cn1 = "{instance='cn1.example.org:9100'";
    cpu(SHORT, "cn1.example.org:9100", 0, t -> 0.1 * t);
    cpu(SHORT, "cn1.example.org:9100", 1, t -> 0.5 * t);
    cpu(SHORT, "cn10.example.org:9100", 0, t -> t);
    cpu(SHORT, "reboot:9100", 0, t -> 0.4 * (t < 600 ? t + 9000 : t - 600));
    cpu(SHORT, "gap:9100", 0, t -> t > 300 && t < 540 ? Double.NaN : 0.2 * t);
    SHORT
        .metric("node_load1{instance='gap:9100'}", t -> t > 285 && t < 540 ? Double.NaN : 3)
        .metric("node_cpu_seconds_total" + cn1 + ",cpu='1',mode='iowait'}", t -> 0.2 * t)
        .metric("node_memory_MemTotal_bytes" + cn1 + "}", t -> 8e9)
        .metric("node_memory_MemAvailable_bytes" + cn1 + "}", t -> 5e9)
        .metric("node_disk_read_bytes_total" + cn1 + ",device='sda'}", t -> 2e6 * t)
        .metric("node_disk_read_bytes_total" + cn1 + ",device='dm-0'}", t -> 2e6 * t)
        .metric(
            "node_infiniband_port_data_received_bytes_total" + cn1 + ",device='mlx5_0',port='1'}",
            t -> 100.0 * t)
        .metric(
            "node_infiniband_port_data_transmitted_bytes_total"
                + cn1
                + ",device='mlx5_0',port='1'}",
            t -> 50.0 * t)
        .metric("cgroup_cpu_total_seconds{instance='cn1:9306',jobid='7'}", t -> 1.5 * t)
        .metric("cgroup_cpu_total_seconds{instance='cn1:9306',jobid='7',step='0'}", t -> t)
        .metric("cgroup_cpu_total_seconds{instance='cn1:9306',jobid='77'}", t -> t)
        .metric("cgroup_memory_rss_bytes{instance='cn1:9306',jobid='7'}", t -> 1e9)
        .metric("cgroup_memory_shmem_bytes{instance='cn1:9306',jobid='7'}", t -> 5e8)
        .metric("psu_joules_total{node='cn1',psu='a'}", t -> 300.0 * t)
        .metric("psu_joules_total{node='cn1',psu='b'}", t -> 100.0 * t)
        .metric("node_load1{instance='twin.a.example:9100',site='a'}", t -> 1)
        .metric("node_load1{instance='twin.b.example:9100',site='b'}", t -> 2)
        .metric("node_load1{instance='both:9100',cluster='tiger'}", t -> 1)
        .metric("node_load1{instance='both:9100',cluster='lion'}", t -> 1)
        .metric("node_load1{instance='far-ib:9100'}", t -> 4)
        .metric("node_load1{instance='a.b|c\\'}\\\\/ é'}", t -> 5);
  }

  private static void gpus() {
    SHORT
        .metric("DCGM_FI_DEV_GPU_UTIL{instance='g1:9400',gpu='0'}", t -> t == 600 ? 0x1p63 : 80)
        .metric("DCGM_FI_DEV_FB_USED{instance='g1:9400',gpu='0'}", t -> 1)
        .metric("DCGM_FI_DEV_FB_FREE{instance='g1:9400',gpu='0'}", t -> 3)
        .metric("DCGM_FI_DEV_GPU_UTIL_RATIO{instance='g3:9400',gpu='0'}", t -> 0.97)
        .metric("DCGM_FI_PROF_GR_ENGINE_UTIL_RATIO{instance='g3:9400',gpu='1'}", t -> 0.5)
        .metric("DCGM_FI_PROF_GR_ENGINE_ACTIVE{instance='g3:9400',gpu='2'}", t -> 0.25)
        .metric("DCGM_FI_DEV_FB_USED_BYTES{instance='g3:9400',gpu='0'}", t -> 1e9)
        .metric("DCGM_FI_DEV_FB_CAPACITY_BYTES{instance='g3:9400',gpu='0'}", t -> 8e9)
        .metric("DCGM_FI_DEV_BOARD_POWER_WATTS{instance='g3:9400',gpu='0'}", t -> 450)
        .metric("nvidia_gpu_duty_cycle{instance='g2:9445',ordinal='0',jobid='7'}", t -> 60)
        .metric("nvidia_gpu_duty_cycle{instance='g2:9445',ordinal='1',jobid='8'}", t -> 0)
        .metric("nvidia_gpu_power_usage_milliwatts{instance='g2:9445',minor_number='1'}", t -> 7e4)
        .metric("nvidia_gpu_duty_cycle{instance='mig:9445',ordinal='0'}", t -> 0)
        .metric(
            "nvidia_gpu_graphics_util_percent{instance='mig:9445',ordinal='1',GPU_I_ID='3',jobid='7'}",
            t -> 0);
  }

  @AfterAll
  static void stop() {
    if (prometheus != null) {
      prometheus.close();
      exporter.close();
    }
  }

  private static Map<String, Series> read(SeriesQuery query, String... settings) {
    try (var source = new PrometheusSource(History.settings("prometheus", port, settings))) {
      return History.read(source, query);
    }
  }

  private static List<Finding> doctor(String... settings) {
    return new PrometheusCheck().run(History.settings("prometheus", port, settings));
  }

  @Test
  void presetsGiveTheNodesSeriesAndOnlyTheAskedJobs() {
    Map<String, Series> all = read(SHORT.query(60, "cn1"));

    Map<String, Double> expected =
        Map.ofEntries(
            Map.entry("cn1 cpu 0", 90.0),
            Map.entry("cn1 cpu 1", 30.0),
            Map.entry("cn1 cpu-idle 0", 10.0),
            Map.entry("cn1 cpu-idle 1", 50.0),
            Map.entry("cn1 cpu-iowait 1", 20.0),
            Map.entry("cn1 node-cores", 2.0),
            Map.entry("cn1 memory", 3e9),
            Map.entry("cn1 memory-free", 5e9),
            Map.entry("cn1 disk-read sda", 2.0),
            Map.entry("cn1 mpi-bytes mlx5_0:1", 150.0),
            Map.entry("cn1 busy-cores #7", 1.5),
            Map.entry("cn1 memory #7", 1.5e9));
    assertThat(all).containsOnlyKeys(expected.keySet());
    expected.forEach((key, mean) -> assertThat(means(all.get(key))).as(key).containsExactly(mean));
    assertThat(all.get("cn1 cpu 0").size()).isEqualTo(20);
  }

  @Test
  void gpusAreReadWithoutAbsurdValuesAndWithoutSlices() {
    Map<String, Series> all = read(SHORT.query(60, "g1", "g2", "g3", "mig"));

    Map<String, Double> expected =
        new HashMap<>(
            Map.of(
                "g1 gpu 0", 80.0,
                "g1 gpu-memory-bytes 0", 0x1p20,
                "g1 gpu-memory-total 0", 0x1p22,
                "g2 gpu 0 #7", 60.0,
                "g2 gpu 0", 60.0,
                "g2 gpu 1", 0.0,
                "g2 gpu-power 1", 70.0));
    expected.putAll(
        Map.of(
            "g3 gpu 0", 97.0,
            "g3 gpu 1", 50.0,
            "g3 gpu 2", 25.0,
            "g3 gpu-memory-bytes 0", 1e9,
            "g3 gpu-memory-total 0", 8e9,
            "g3 gpu-power 0", 450.0));
    assertThat(all).containsOnlyKeys(expected.keySet());
    expected.forEach((key, mean) -> assertThat(means(all.get(key))).as(key).containsExactly(mean));
  }

  @Test
  void resetMakesNoSpikeAndGapShorterThanTheLookBackStaysOne() {
    Map<String, Series> all = read(SHORT.query(60, "reboot", "gap"));

    assertThat(means(all.get("reboot cpu 0"))).containsExactly(60);
    assertThat(means(all.get("gap cpu 0"))).containsExactly(80);
    for (String key : List.of("gap cpu 0", "gap load")) {
      assertThat(SHORT.times(all.get(key))).hasSize(16).doesNotContain(300, 360, 420, 480);
    }
  }

  @Test
  void longRunIsThinnedByTheServerWithExactRatesAndItsGap() {
    Series cpu = read(LONG.query(60, "long")).get("long cpu 0");

    assertThat(means(cpu)).containsExactly(75);
    assertThat(LONG.times(cpu)).contains(8880, 10_920).doesNotContain(9120, 9240, 10_680);
    assertThat((long) cpu.size() * cpu.stepSeconds()).isBetween(23_100L, 23_500L);
  }

  @Test
  void moreThan11000PointsComeInSlicesAndKeepTheirPeak() {
    Series load = read(DENSE.query(1, "dense")).get("dense load");

    assertThat(load.size() * load.stepSeconds()).isEqualTo(12_000);
    assertThat(load.max(5000 / load.stepSeconds())).isEqualTo(90);
  }

  @Test
  void namesStayTextAndAreMappedToSlurms() {
    assertThat(read(SHORT.query(60, ODD, "cn.*", "cn1\n"))).containsOnlyKeys(ODD + " load");
    assertThat(read(SHORT.query(60, "far"), "series.node-pattern=(.*)-ib"))
        .containsOnlyKeys("far load");
    assertThatThrownBy(() -> read(SHORT.query(60, "both"))).hasMessageContaining("Two clusters");
    assertThatThrownBy(() -> read(SHORT.query(60, "twin")))
        .hasMessageContainingAll("twin.a.example, twin.b.example", "c.prometheus.selector");
    assertThat(
            means(read(SHORT.query(60, "twin"), "prometheus.selector=site='b'").get("twin load")))
        .containsExactly(2);
  }

  @Test
  void siteMapsSelectorsAndExpressions() {
    String power = "prometheus.queries.power.";
    String total = "prometheus.queries.total-power.";
    String[] settings = {
      power + "query=psu_joules_total",
      power + "kind=counter",
      power + "node-label=node",
      total + "query=sum by (node) (irate(psu_joules_total{$nodes}[1m]))",
      total + "node-label=node",
      total + "scale=0.001",
      power + "part-label=psu"
    };
    Map<String, Series> all = read(SHORT.query(60, "cn1"), settings);

    assertThat(means(all.get("cn1 power a"))).containsExactly(300);
    assertThat(means(all.get("cn1 total-power"))).containsExactly(0.4);
    settings[6] = "prometheus.timeout=30s";
    assertThatThrownBy(() -> read(SHORT.query(60, "cn1"), settings))
        .hasMessageContaining("queries.power.part-label");
  }

  @Test
  void tellsCheaplyThatItHasNothingOfLastYear() {
    try (var source = new PrometheusSource(History.settings("prometheus", port))) {
      assertThat(source.mayHold(History.lastYear()).block()).isFalse();
      assertThat(source.mayHold(SHORT.query(60, "cn1")).block()).isTrue();
    }
  }

  @Test
  void doctorSaysWhatWorksAndWhatToFix() {
    String few = "prometheus.selector=instance=~'(cn|g)[0-9].*'";
    assertThat(doctor(few))
        .allMatch(Finding::ok)
        .extracting(Finding::detail)
        .contains(
            "node-exporter has data of 2 nodes (cn1, cn10)",
            "dcgm-exporter has data of 2 nodes (g1, g3)");
    assertThat(doctor("prometheus.password=wrong-word"))
        .singleElement()
        .satisfies(finding -> assertThat(finding.detail()).contains("401"))
        .satisfies(finding -> assertThat(finding.toString()).doesNotContain("wrong-word"));
    assertThat(doctor(few, "prometheus.node-label=host"))
        .anyMatch(finding -> !finding.ok() && finding.fix().contains("prometheus.node-label"));
    assertThat(doctor("prometheus.selector=site='none'"))
        .anyMatch(finding -> !finding.ok() && finding.fix().contains("prometheus.selector"));
    assertThat(doctor(few, "prometheus.queries.x.query=sum(up{$nodes}"))
        .anyMatch(finding -> !finding.ok() && finding.detail().contains("parse error"));
  }

  @Test
  void realNodeExporterHasThePresetsNames() {
    Instant from = Instant.now().minusSeconds(120);
    var query =
        new SeriesQuery(
            "c",
            Set.of("real"),
            Set.of(),
            from,
            from.plusSeconds(600),
            Duration.ofSeconds(1),
            Set.of());
    Set<String> rates =
        Set.of(
            "real cpu 0",
            "real cpu-user 0",
            "real cpu-system 0",
            "real cpu-nice 0",
            "real cpu-iowait 0");

    Map<String, Series> all =
        Api.eventually(() -> read(query), found -> found.keySet().containsAll(rates));

    assertThat(all)
        .containsKeys(
            "real load",
            "real memory",
            "real memory-free",
            "real net-bytes eth99",
            "real net-packets eth99");
    assertThat(all.get("real node-cores").max(0))
        .isGreaterThanOrEqualTo(Runtime.getRuntime().availableProcessors());
  }
}
