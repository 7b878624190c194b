package org.jobverdict.cli.realdata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import org.jobverdict.cli.Main;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.read.JobReader;
import org.jobverdict.facts.text.ReadOptions;
import org.junit.jupiter.api.Test;

class ClusterCockpitTest {
  private static final String ARCHIVE = "data/clustercockpit";
  private static final String EMMY = ARCHIVE + "/emmy/1403/244/1608923076";
  private static final String FRITZ = ARCHIVE + "/fritz/398/764/1675954353";

  /** The stated means have two decimals. */
  private static final double ROUNDING = 0.005;

  private static JobFacts read(String folder) throws Exception {
    Path meta = Shared.path(folder + "/meta.json");
    JobReader reader =
        new JobReader(ReadOptions.in(ZoneOffset.UTC), problem -> assertThat(problem).isNull());
    try (InputStream in = Files.newInputStream(meta)) {
      reader.readFile(meta, in);
    }
    return JobFacts.of(reader.table().runs(0).get(0));
  }

  @Test
  void emmyGivesItsStatedMeansOverTheSamplesThatAreThere() throws Exception {
    JobFacts job = read(EMMY);
    assertThat(job.metric("load").avg()).isCloseTo(18.40, within(ROUNDING));
    // The job's memory adds up the means of its nodes, which lost unequal numbers of samples.
    assertThat(job.metric("memory").avg() / 32 / 1e9).isCloseTo(27.84, within(0.01));
    assertThat(job.metric("memory-bandwidth").avg() / 1e9).isCloseTo(63.57, within(ROUNDING));
    assertThat(job.metric("load").coverage()).isCloseTo(1 - 4221.0 / 46112, within(0.001));
    assertThat(job.record().timeLimitSeconds()).isNull();
  }

  @Test
  void fritzGivesItsStatedMeans() throws Exception {
    JobFacts job = read(FRITZ);
    assertThat(job.record().cores()).isEqualTo(72);
    assertThat(job.metric("cpu-user").avg()).isCloseTo(28.52, within(ROUNDING));
    assertThat(job.metric("load").avg()).isCloseTo(31.64, within(ROUNDING));
    assertThat(job.metric("memory").avg() / 1e9).isCloseTo(6.16, within(ROUNDING));
  }

  @Test
  void theArchiveAndAJobsFolderAreJudgedWithTheirEnergy() {
    assertThat(Shared.verdicts(ARCHIVE)).hasSize(2).containsAll(Shared.verdicts(FRITZ));
    Shared.assertFigure(Shared.verdict(ARCHIVE, "398764"), "cpuPercent", 28.52, 0);
    // Load alone does not show CPU use.
    assertThat(Shared.verdict(ARCHIVE, "1403244").get("outcome").asString()).isEqualTo("unknown");
    assertThat(Shared.verdict(ARCHIVE, "1403244").at("/energy/kwh").asDouble())
        .isCloseTo(228.07 * 32 * 86_486 / 3.6e6, within(0.05));
  }

  @Test
  void explainShowsTheEnergyAndTheMeans() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String[] args = {"explain", "1403244", Shared.path(EMMY).toString()};
    assertThat(Main.run(args, InputStream.nullInputStream(), out, out)).isZero();
    assertThat(out.toString(UTF_8))
        .containsPattern("Energy +175 kWh")
        .containsPattern("load +18.4 ")
        .containsPattern("memory-bandwidth +63.57 G ");
  }
}
