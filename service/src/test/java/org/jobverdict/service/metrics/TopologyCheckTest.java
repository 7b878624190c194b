package org.jobverdict.service.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.metrics.HeldSeries.cores;
import static org.jobverdict.service.metrics.Site.PAST;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class TopologyCheckTest {
  @TempDir Path folder;

  @Test
  void fileOfAClusterGivesItsJobsTheirLocality() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("topology.conf"),
            "SwitchName=s1 Nodes=a[1-2]\r\nSwitchName=s2 Nodes=b[1-2]\r\n");
    Site site = new Site("topology");
    site.outside.put(site.name, cores("a1", PAST, 3600, second -> 90));
    site.outside.put(site.name, cores("b1", PAST, 3600, second -> 90));
    Readers readers =
        new Readers(
            site.service.bean(Sources.class),
            site.service.bean(MeasuringSettings.class),
            naming(file));

    Reading reading =
        readers
            .read(new Turn(site.outside, false), Run.of(site.finished(1, "a1,b1").build()))
            .block()
            .reading();

    assertThat(reading.metrics())
        .filteredOn(metric -> metric.name().equals("network-locality"))
        .extracting(Metric::avg)
        .containsExactly(2.0);
    assertThat(new TopologyCheck().run(naming(file))).extracting(Finding::ok).containsExactly(true);
  }

  @Test
  void doctorFindsTheCheckWhichNamesWhatIsWrong() throws IOException {
    Path broken = Files.writeString(folder.resolve("broken.conf"), "# switches\nSwitchName=s1\n");

    assertThat(ServiceLoader.load(SourceCheck.class))
        .hasAtLeastOneElementOfType(TopologyCheck.class);
    assertThat(new TopologyCheck().run(new StandardEnvironment())).isEmpty();
    Map.of(broken, "line 2", folder.resolve("absent"), "there is no file", folder, "is not a file")
        .forEach(
            (file, cause) -> {
              Finding finding = new TopologyCheck().run(naming(file)).get(0);
              assertThat(finding.ok()).isFalse();
              assertThat(finding.detail()).contains(cause);
            });
  }

  private static Environment naming(Path file) {
    StandardEnvironment environment = new StandardEnvironment();
    environment
        .getPropertySources()
        .addFirst(
            new MapPropertySource(
                "test", Map.of("jobverdict.clusters.topology.topology", file.toString())));
    return environment;
  }
}
