package org.jobverdict.service.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jobverdict.service.remote.History.means;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.series.Series;
import org.jobverdict.service.Daemon;
import org.jobverdict.service.influx.InfluxCheck;
import org.jobverdict.service.influx.InfluxSource;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.sources.Finding;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real InfluxDB, which cuts an answer off at 500 rows. */
class InfluxTest {
  private static final History SHORT = new History(1200, 10);
  private static final History LONG = new History(7 * 3600, 20);
  private static final String ODD = "a|b'/\"$é";

  private static int port;
  private static Daemon influx;

  @BeforeAll
  static void start(@TempDir Path dir) throws Exception {
    port = Daemon.freePort();
    influx = Outside.influx(dir, port);
    String cn1 = ",host=cn1.example.org";
    SHORT
        .lines(t -> "cpu,cpu=cpu0" + cn1 + " usage_idle=" + (t == 0 ? 100 : 10) + ",usage_iowait=5")
        .lines(t -> "cpu,cpu=cpu0,host=cn10 usage_idle=100,usage_iowait=0")
        .lines(t -> "system" + cn1 + " n_cpus=2i,uptime_format=\"1 day\"")
        .lines(
            t ->
                "diskio,name=sda"
                    + cn1
                    + " read_bytes="
                    + 2_000_000L * (t < 600 ? t + 900 : t - 600)
                    + "i")
        .lines(
            t ->
                "nvidia_smi,index=0,pstate=P"
                    + (t % 30 == 0 ? 8 : 0)
                    + cn1
                    + " utilization_gpu="
                    + (t % 30 == 0 ? 0 : 90)
                    + "i")
        .lines(t -> "mem" + cn1 + " used=" + (t == 600 ? Long.MAX_VALUE : 3000) + "i")
        .lines(t -> t > 290 && t < 540 ? null : "system,host=gap load1=3")
        .lines(t -> "system,host=" + ODD + " load1=5")
        .lines(t -> "system,host=twin.a.example,site=a load1=1")
        .lines(t -> "system,host=twin.b.example,site=it's load1=2")
        .lines(t -> "power\\ supply,psu=a" + cn1 + " kilo\\ watts=0.3");
    LONG.lines(
        t ->
            t > 9000 && t < 10_800
                ? null
                : "cpu,cpu=cpu0,host=long usage_idle="
                    + (t % 60 == 0 ? 45 : 15)
                    + ",usage_iowait=0");
    Outside.write(port, "telegraf", SHORT.text() + LONG.text());
    History profile =
        new History(1200, 10)
            .lines(t -> "CPUUtilization,job=7,step=0,task=0,host=cn1 value=99.00")
            .lines(t -> "CPUUtilization,job=77,step=0,task=0,host=cn1 value=1.00")
            .lines(t -> "ReadMB,job=7,step=-5,task=0,host=cn1 value=10.00");
    Outside.write(port, "slurm", profile.text());
  }

  @AfterAll
  static void stop() {
    if (influx != null) {
      influx.close();
    }
  }

  private static Map<String, Series> read(SeriesQuery query, String... settings) {
    try (var source = new InfluxSource(History.settings("influxdb", port, settings))) {
      return History.read(source, query);
    }
  }

  private static List<Finding> doctor(String... settings) {
    return new InfluxCheck().run(History.settings("influxdb", port, settings));
  }

  @Test
  void telegrafsAndSlurmsMeasurementsComeWholeThoughAnswersAreCut() {
    Map<String, Series> all =
        read(SHORT.query(60, "cn1"), "influxdb.databases=telegraf,slurm/autogen");

    Map<String, Double> expected =
        Map.of(
            "cn1 cpu 0", 85.0,
            "cn1 cpu-idle 0", 10.0,
            "cn1 cpu-iowait 0", 5.0,
            "cn1 node-cores", 2.0,
            "cn1 disk-read sda", 2.0,
            "cn1 gpu 0", 60.0,
            "cn1 memory", 3000.0,
            "cn1 busy-cores 0.0 #7", 0.99,
            "cn1 io-read -5.0 #7", 1.049);
    assertThat(all).containsOnlyKeys(expected.keySet());
    expected.forEach((key, mean) -> assertThat(means(all.get(key))).as(key).containsExactly(mean));
    assertThat(all.get("cn1 node-cores").size()).isEqualTo(20);
  }

  @Test
  void gapsStayGapsAlsoWhereTheServerAverages() {
    assertThat(SHORT.times(read(SHORT.query(60, "gap")).get("gap load")))
        .hasSize(16)
        .doesNotContain(300, 360, 420, 480);

    Series cpu = read(LONG.query(60, "long")).get("long cpu 0");
    assertThat(cpu.mean(10)).isEqualTo(75);
    assertThat(LONG.times(cpu)).hasSize(391).contains(9000, 10_800).doesNotContain(9060, 10_740);
  }

  @Test
  void namesStayTextAndTagsPickTheCluster() {
    assertThat(read(SHORT.query(60, ODD, "cn.*", "cn1\n"))).containsOnlyKeys(ODD + " load");
    assertThatThrownBy(() -> read(SHORT.query(60, "twin"))).hasMessageContaining("c.influxdb.tags");
    assertThat(means(read(SHORT.query(60, "twin"), "influxdb.tags.site=it's").get("twin load")))
        .containsExactly(2);
  }

  @Test
  void sitesOwnMappingApplies() {
    String rule = "series.metrics[0].";
    Map<String, Series> all =
        read(
            SHORT.query(60, "cn1"),
            rule + "name=power",
            rule + "measurement=power supply",
            rule + "fields=kilo watts",
            rule + "part={psu}",
            rule + "scale=1000");

    assertThat(means(all.get("cn1 power a"))).containsExactly(300);
  }

  @Test
  void tellsCheaplyThatItHasNothingOfLastYear() {
    try (var source = new InfluxSource(History.settings("influxdb", port))) {
      assertThat(source.mayHold(History.lastYear()).block()).isFalse();
      assertThat(source.mayHold(SHORT.query(60, "cn1")).block()).isTrue();
    }
  }

  @Test
  void misspeltDatabaseIsAFailureAndNotAnAbsenceOfData() {
    assertThatThrownBy(() -> read(SHORT.query(60, "cn1"), "influxdb.databases=telegraph"))
        .hasMessageContaining("database not found");
    assertThatThrownBy(() -> read(SHORT.query(60, "cn1"), "influxdb.databases=telegraf/year"))
        .hasMessageContaining("retention policy not found");
  }

  @Test
  void doctorSaysWhatWorksAndWhatToFix() {
    assertThat(doctor("influxdb.databases=slurm"))
        .allMatch(Finding::ok)
        .extracting(Finding::detail)
        .contains("The database slurm (CPUUtilization, ReadMB) has data of 1 node (cn1)");
    assertThat(doctor("influxdb.password=wrong-word"))
        .singleElement()
        .satisfies(finding -> assertThat(finding.fix()).contains("user and password"));
    assertThat(doctor("series.node-tag=node"))
        .anyMatch(finding -> !finding.ok() && finding.fix().contains("series.node-tag"));
    assertThat(doctor("influxdb.tags.site=none"))
        .anyMatch(finding -> !finding.ok() && finding.detail().contains("no recent data"));
  }
}
