package org.jobverdict.service.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.Api.eventually;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.Api;
import org.jobverdict.service.Daemon;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** From a real Prometheus and a real InfluxDB, each with a cluster of its name, to verdicts. */
class OutageTest {
  private static final int RUN = 3600;

  private final History scraped = new History(RUN, 30);
  private final History written = new History(RUN, 30);

  @Test
  @SuppressWarnings("try") // The servers only have to be up.
  void verdictsAreUnknownWhileTheSourceIsDownAndRedoneWhenItIsBack(@TempDir Path dir)
      throws Exception {
    Daemon.require("prometheus");
    Map<String, Integer> ports =
        Map.of("prometheus", Daemon.freePort(), "influxdb", Daemon.freePort());
    for (int cpu = 0; cpu < 2; cpu++) {
      measure("busy", cpu, 2);
      measure("idle", cpu, 100);
    }
    scraped.metric("DCGM_FI_DEV_GPU_UTIL{instance='odd:9400',gpu='0'}", t -> 9000);
    written.lines(t -> "nvidia_smi,host=odd,index=0 utilization_gpu=9000i");
    try (Daemon influx = Outside.influx(dir, ports.get("influxdb"))) {
      Outside.write(ports.get("influxdb"), "telegraf", written.text());
    }
    try (TestService service = TestService.start(settings(ports))) {
      Api api = Api.admin(service);
      ports.keySet().forEach(cluster -> api.store(cluster, jobs()));
      for (String cluster : ports.keySet()) {
        JsonNode status = status(api, cluster, "failing");
        assertThat(status.get("error").asString()).contains("cannot be reached", cluster + ".url");
        assertThat(List.of(outcome(api, cluster, 1), outcome(api, cluster, 2)))
            .containsOnly("unknown");
      }

      try (Daemon influx = Outside.influx(dir, ports.get("influxdb"));
          Daemon prometheus =
              Outside.prometheus(dir, ports.get("prometheus"), scraped.text(), "")) {
        for (String cluster : ports.keySet()) {
          assertThat(
                  eventually(() -> outcome(api, cluster, 1), outcome -> !outcome.equals("unknown")))
              .isEqualTo("efficient");
          assertThat(
                  eventually(() -> outcome(api, cluster, 2), outcome -> !outcome.equals("unknown")))
              .isEqualTo("inefficient");
          assertThat(status(api, cluster, "ok").path("lastFailure").isString()).isTrue();

          api.store(cluster, jobs().replace("\n2|", "\n3|").replace("|idle", "|odd"));
          assertThat(status(api, cluster, "failing").get("error").asString())
              .contains("values of gpu on odd that cannot be true");
        }
      }
    }
  }

  private void measure(String node, int cpu, int idle) {
    String series = "node_cpu_seconds_total{instance='%s.example.org:9100',cpu='%d',mode='idle'}";
    scraped.metric(series.formatted(node, cpu), t -> t * idle / 100.0);
    written.lines(
        t -> "cpu,host=%s,cpu=cpu%d usage_idle=%d,usage_iowait=0".formatted(node, cpu, idle));
  }

  private static String[] settings(Map<String, Integer> ports) {
    List<String> settings = new ArrayList<>(List.of("jobverdict.evaluations.running-interval=1s"));
    ports.forEach(
        (source, port) -> {
          String cluster = "jobverdict.clusters." + source + ".";
          settings.add(cluster + "timezone=UTC");
          settings.add(cluster + source + ".url=" + Outside.url(port));
          settings.add(cluster + source + ".user=" + Outside.USER);
          settings.add(cluster + source + ".password=" + Outside.PASSWORD);
        });
    return settings.toArray(String[]::new);
  }

  /** Accounting knows nothing of their use. */
  private String jobs() {
    String rest =
        "|ann|cpu|COMPLETED|%s|%s|01:00:00|1|2|cpu=2,node=1|".formatted(time(0), time(RUN));
    return "JobID|User|Partition|State|Start|End|Elapsed|NNodes|NCPUS|AllocTRES|NodeList\n"
        + ("1" + rest + "busy\n")
        + ("2" + rest + "idle\n");
  }

  private String time(int second) {
    return LocalDateTime.ofEpochSecond(scraped.start + second, 0, ZoneOffset.UTC)
        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
  }

  private static String outcome(Api api, String cluster, int job) {
    return api.get("/clusters/" + cluster + "/jobs/" + job)
        .is(200)
        .json()
        .required("outcome")
        .asString();
  }

  private static JsonNode status(Api api, String source, String state) {
    return eventually(
        () ->
            api.get("/sources").is(200).json().findParents("source").stream()
                .filter(one -> one.get("source").asString().equals(source))
                .findFirst()
                .orElseThrow(),
        one -> one.get("state").asString().equals(state));
  }
}
