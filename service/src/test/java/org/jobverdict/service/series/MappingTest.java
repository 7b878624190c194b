package org.jobverdict.service.series;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jobverdict.service.series.Sender.START;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jobverdict.service.settings.Sections;
import org.jobverdict.service.sources.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;

class MappingTest {
  private static final Pattern GROWING = Pattern.compile("\\+(\\d+)");

  /** Sends the line twice, ten seconds apart. A value written +N is 0 at first. */
  private static List<String> mapped(SeriesMapping mapping, String line) {
    String text =
        GROWING.matcher(line).replaceAll("0")
            + " "
            + (START + 600)
            + "\n"
            + GROWING.matcher(line).replaceAll("$1")
            + " "
            + (START + 610);
    Lines lines =
        new Lines(text, mapping, SECONDS, new Batch(Instant.ofEpochSecond(START), needed -> {}));
    assertThat(lines.complaints()).isEmpty();
    List<String> found = new ArrayList<>();
    for (Hour hour : lines.batch().hours()) {
      hour.figures(UnaryOperator.identity())
          .forEach(
              (key, figures) -> {
                assertThat(key.node()).isEqualTo("n1");
                String job = key.job().isEmpty() ? "" : "@" + key.job();
                found.add(
                    key.name()
                        + "["
                        + key.part()
                        + "]"
                        + job
                        + "="
                        + (float) figures.all().get(0).mean());
              });
    }
    return found;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cpu,cpu=cpu3,host=n1.example.org usage_idle=10,usage_iowait=5,usage_user=80,usage_system=4,usage_nice=1,usage_irq=0 | cpu[3]=85.0 cpu-idle[3]=10.0 cpu-iowait[3]=5.0 cpu-user[3]=80.0 cpu-system[3]=4.0 cpu-nice[3]=1.0
          cpu,cpu=cpu-total,host=n1 usage_idle=100.00000001,usage_iowait=0 | cpu[]=0.0 cpu-idle[]=100.0 cpu-iowait[]=0.0
          mem,host=n1 used=1024i,available=2048i,cached=1i | memory[]=1024.0 memory-free[]=2048.0
          system,host=n1 load1=1.5,load5=1,n_cpus=64i,uptime_format="1 day, 2:03" | load[]=1.5 node-cores[]=64.0
          diskio,host=n1,name=nvme0n1 read_bytes=+30000000i,write_bytes=+5000000i | disk-read[nvme0n1]=3.0 disk-write[nvme0n1]=0.5
          diskio,host=n1,name=sda1 read_bytes=+30i |
          net,host=n1,interface=eth0 bytes_sent=+10i,bytes_recv=+20i,packets_sent=+1i,packets_recv=+4i | net-bytes[eth0]=3.0 net-packets[eth0]=0.5
          net,host=n1,interface=bond0 bytes_sent=+10i,bytes_recv=+20i |
          infiniband,device=mlx5_0,host=n1,port=1 port_xmit_data=+10i,port_rcv_data=+20i,port_xmit_packets=+5i,port_rcv_packets=+5i | mpi-bytes[mlx5_0:1]=12.0 mpi-packets[mlx5_0:1]=1.0
          lustre2,host=n1,name=fs read_bytes=+10000000i,write_bytes=+20000000i,open=+50i | lustre-read[fs]=1.0 lustre-write[fs]=2.0 lustre-opens[fs]=5.0
          lustre2,host=n1,name=fs,client=c read_bytes=+10i |
          nvidia_smi,host=n1,index=1,name=NVIDIA\\ A100 utilization_gpu=97i,memory_used=1i,memory_total=2i,power_draw=250.5 | gpu[1]=97.0 gpu-memory-bytes[1]=1048576.0 gpu-memory-total[1]=2097152.0 gpu-power[1]=250.5
          nvidia_smi,host=n1,index=0 ecc_errors_volatile_dram_correctable=+9i,ecc_errors_volatile_dram_uncorrectable=+1i | ecc-errors[gpu0-dram]=1.0
          ras,host=n1,socket_id=0 memory_read_corrected_errors=+5i,memory_read_uncorrectable_errors=0i,memory_write_corrected_errors=0i,memory_write_uncorrectable_errors=0i | ecc-errors[socket0]=0.5
          pmu_metric,cpu=2,event=INST_RETIRED.ANY,host=n1 scaled=+100i | instructions[2]=10.0
          pmu_metric,cpu=2,event=MEM_LOAD_RETIRED.L3_MISS,host=n1 scaled=+100i | llc-misses[2]=10.0
          ipmi_sensor,host=n1,name=instantaneous_power_reading,unit=watts value=410 | power[]=410.0
          CPUUtilization,job=5,step=-5,task=0,host=n1 value=+150 | busy-cores[-5.0]@5=1.5
          ReadMB,job=5,step=0,task=1,host=n1 value=+10 | io-read[0.1]@5=1.048576
          task,host=n1,job=5,step=batch,task=0 CPUUtilization=+99,RSS=2i | busy-cores[batch.0]@5=0.99 memory[batch.0]@5=2048.0
          """)
  void presetsGiveEachSeriesItsNameAndUnit(String line, String series) {
    assertThat(mapped(SeriesMapping.presets(), line))
        .containsExactlyInAnyOrder(series == null ? new String[0] : series.split(" "));
  }

  private static MockEnvironment settings(String... pairs) {
    MockEnvironment settings = new MockEnvironment();
    for (String pair : pairs) {
      settings.setProperty(
          "jobverdict." + pair.split("=", 2)[0].replace("C.", "clusters.c.series."),
          pair.split("=", 2)[1]);
    }
    return settings;
  }

  @Test
  void aSitesRuleReplacesThePresetsOfItsName() {
    MockEnvironment settings =
        settings(
            "C.node-tag=node",
            "C.node-pattern=(.*)-ib",
            "C.metrics[0].name=mpi-bytes",
            "C.metrics[0].measurement=opa",
            "C.metrics[0].fields=tx,rx",
            "C.metrics[0].kind=counter",
            "C.metrics[0].scale=8",
            "C.metrics[0].part={port}",
            "C.metrics[0].where.port=hfi(\\d)");
    SeriesMapping mapping = SeriesMapping.configured(settings).apply("c");
    assertThat(mapped(mapping, "opa,node=n1-ib,port=hfi1 tx=+4i,rx=+6i"))
        .containsExactly("mpi-bytes[1]=8.0");
    assertThat(mapped(mapping, "infiniband,node=n1 port_xmit_data=+1i,port_rcv_data=+2i"))
        .isEmpty();
    assertThat(new SeriesCheck().run(settings)).extracting(Finding::cluster).containsExactly("c");
  }

  @ParameterizedTest
  @CsvSource({
    "C.node-pattern=n.*, needs a group",
    "C.node-pattern=(, not a regular expression",
    "C.metrics[0].name=Bad Name, lower-case",
    "C.metrics[0].name=x, measurement",
    "C.node-tags=x, node-tag",
    "series.fine-step=7s, divide an hour",
    "series.raw-retention=100d, no shorter"
  })
  void aWrongSettingIsNamed(String setting, String words) {
    assertThatThrownBy(
            () -> {
              Sections.all(settings(setting));
              new SeriesCheck().run(settings(setting));
            })
        .hasMessageContaining(words);
  }
}
