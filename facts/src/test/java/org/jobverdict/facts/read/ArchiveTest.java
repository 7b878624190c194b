package org.jobverdict.facts.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.text.ReadProblem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Invented ClusterCockpit archives. Quotes are written as apostrophes. */
class ArchiveTest {
  private static final String FOLDER = "c/0/012/1700000000/";
  private static final String META =
      """
      {'jobId': 12, 'cluster': 'c', 'subCluster': 'main', 'user': 'u', 'project': 'p',
       'jobState': 'out-of-memory', 'startTime': 1700000000, 'duration': 180, 'walltime': 600,
       'shared': 'none', 'numNodes': 1, 'resources': [{'hostname': 'a'}], 'tags': [],
       'metaData': {'jobName': 'md', 'slurmInfo': 'x'}}\
      """;
  private static final String CLUSTER =
      """
      {'name': 'c', 'subClusters': [{'name': 'main', 'topology': {'node': [0, 1, 2, 3]},
        'memoryBandwidth': {'unit': {'base': 'B/s', 'prefix': 'G'}, 'value': 50}}]}\
      """;
  private static final String DATA =
      data(
          metric("cpu_user", "node", "", "10, null, 30"),
          metric("cpu_system", "node", "", "5, 5, 5"),
          metric("mem_used", "node", "G", "1, 2, 3"),
          metric("mem_bw", "node", "G", "10, 10, 10"),
          metric("cpu_power", "node", "", "900, 900, 900"),
          metric("mem_power", "node", "k", "0.1, 0.1, 0.1"),
          metric("nfs4_total", "node", "", "1, 2, 3"));

  private record Entry(String name, byte[] content) {
    Entry(String name, String text) throws IOException {
      this(name, name.endsWith(".gz") ? Reading.gzip(json(text)) : json(text).getBytes(UTF_8));
    }
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  private static String data(String... metrics) {
    return "{" + String.join(",\n", metrics) + "}";
  }

  /** On node a, with ids from 0. */
  private static String metric(String name, String scope, String prefix, String... samples) {
    List<String> series = new ArrayList<>();
    for (String each : samples) {
      series.add("{'data': [%s], 'hostname': 'a', 'id': '%d'}".formatted(each, series.size()));
    }
    return "'%s': {'%s': {'series': %s, 'timestep': 60, 'unit': {'base': '', 'prefix': '%s'}}}"
        .formatted(name, scope, series, prefix);
  }

  private static byte[] tar(List<Entry> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (Entry entry : entries) {
        TarArchiveEntry header = new TarArchiveEntry(entry.name);
        header.setSize(entry.content.length);
        tar.putArchiveEntry(header);
        tar.write(entry.content);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  private static Reading read(byte[] bytes) throws Exception {
    return Reading.of(new ByteArrayInputStream(bytes), Reading.UTC);
  }

  private static Reading job(String meta, String data) throws Exception {
    return read(tar(List.of(new Entry("j/meta.json", meta), new Entry("j/data.json", data))));
  }

  private static List<Entry> archive() throws IOException {
    return new ArrayList<>(
        List.of(
            new Entry("version.txt", "3\n"),
            new Entry("c/cluster.json", CLUSTER),
            new Entry(FOLDER + "meta.json", "\uFEFF" + META),
            new Entry(FOLDER + "data.json.gz", DATA)));
  }

  @Test
  void aJobGetsItsRecordItsSeriesAndTheSizeOfItsNodes() throws Exception {
    JobFacts facts = read(tar(archive())).facts();
    assertThat(facts.record())
        .extracting("cluster", "id", "account", "name", "state", "timeLimitSeconds", "cores")
        .containsExactly("c", "12", "p", "md", JobState.OUT_OF_MEMORY, 600L, 4);
    assertThat(facts.metric("cpu").avg()).isEqualTo(25);
    assertThat(facts.metric("cpu").coverage()).isCloseTo(2 / 3.0, within(1e-9));
    assertThat(facts.metric("memory").max()).isEqualTo(3e9);
    assertThat(facts.metric("memory-bandwidth-share").avg()).isEqualTo(20);
    assertThat(facts.metric("energy").avg()).isCloseTo(0.05, within(1e-6));
    assertThat(facts.metric("nfs4-total").avg()).isEqualTo(2);
  }

  @Test
  void anyOrderInATarAndEitherFileOnADiskGiveTheSameJob(@TempDir Path root) throws Exception {
    List<Entry> entries = archive();
    JobRecord expected = read(tar(entries)).only();
    Random random = new Random(3);
    for (int round = 0; round < 20; round++) {
      Collections.shuffle(entries, random);
      assertThat(read(tar(entries)).only()).isEqualTo(expected);
    }
    Files.createDirectories(root.resolve(FOLDER));
    for (Entry entry : entries) {
      Files.write(root.resolve(entry.name), entry.content);
    }
    for (List<Entry> given : List.of(entries, archive().subList(2, 3), archive().subList(3, 4))) {
      List<ReadProblem> problems = new ArrayList<>();
      JobReader reader = new JobReader(Reading.UTC, problems::add);
      for (Entry entry : given) {
        reader.readFile(root.resolve(entry.name), new ByteArrayInputStream(entry.content));
      }
      assertThat(problems).isEmpty();
      assertThat(reader.table().runs(0)).containsExactly(expected);
    }
  }

  @Test
  void onASharedNodeOnlyListedCpusAndGpusAreTheJobs() throws Exception {
    String shared = META.replace("'none'", "'multi_user'");
    String data =
        data(
            metric("cpu_user", "core", "", "90, 90, 90", "0, 0, 0"),
            metric("acc_utilization", "accelerator", "", "100, 100, 100", "8, 8, 8"),
            metric("mem_used", "node", "G", "1, 2, 3"));
    assertThat(job(shared, data).only().metrics()).isEmpty();

    JobFacts listed =
        job(shared.replace("'a'}", "'a', 'hwthreads': [0, 1, 8, 9], 'accelerators': ['1']}"), data)
            .facts();
    assertThat(listed.record()).extracting("cores", "gpus").containsExactly(4, 1);
    assertThat(listed.metric("cpu").avg()).isEqualTo(45);
    assertThat(listed.metric("cpu-core").avg()).isZero();
    assertThat(listed.metric("gpu").avg()).isEqualTo(8);
    assertThat(listed.shown("memory")).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "1, 2, 3]      | 1, 'x']     | data.json:3: \"mem_used\": \"x\" is neither a number nor null",
        "'timestep': 60 | 'step': 60 | data.json:1: \"cpu_user\": the timestep is missing",
        "'k'           | 'Q'         | data.json:6: \"mem_power\": \"Q\" is not the prefix of a unit",
        "'a'           | 'b'         | data.json: \"b\" has series, but is not a node of the job",
        "'G'}}},       | 'G'}}}}     | data.json:4: more follows the first object"
      })
  void badSeriesAreNamedAndTheJobStaysUnmeasured(String old, String bad, String message)
      throws Exception {
    Reading reading = job(META, DATA.replace(old, bad));
    assertThat(reading.messages()).singleElement().asString().contains(message);
    assertThat(reading.jobs()).singleElement().satisfies(j -> assertThat(j.metrics()).isEmpty());
  }

  @Test
  void aBadJobOrACutTarCostsNoOtherJob() throws Exception {
    List<Entry> entries = archive();
    entries.add(new Entry("c/0/013/1/meta.json", META.replace("180", "-1")));
    entries.add(new Entry("c/0/013/1/data.json", DATA));
    entries.add(new Entry("c/0/014/1/meta.json", META.replace("12", "14")));
    byte[] tar = tar(entries);
    assertThat(read(tar).ids()).containsExactly("12", "14");
    assertThat(read(tar).messages())
        .containsExactly(
            "in: c/0/013/1/meta.json:4: duration: \"-1\" is negative or too large",
            "in: c/0/014/1/meta.json: no data.json is beside it, so the job's use is not known");

    byte[] cut = Arrays.copyOf(tar, 512 * 9 + 100);
    assertThat(read(cut).ids()).containsExactly("12");
    assertThat(read(cut).messages()).anyMatch(message -> message.contains("cut off"));
    InputStream failing =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException("gone");
          }
        };
    assertThatThrownBy(
            () ->
                Reading.of(
                    new SequenceInputStream(new ByteArrayInputStream(cut), failing), Reading.UTC))
        .hasMessage("gone");
  }

  @Test
  void seriesPastALimitAreRefused() throws Exception {
    String longest = metric("cpu_user", "node", "", "0,".repeat(1_000_000) + "0");
    assertThat(job(META, data(longest)).messages())
        .singleElement()
        .asString()
        .endsWith("limit of 1,000,000 samples");
    String[] many = new String[201];
    Arrays.setAll(many, i -> metric("m" + i, "node", "", "0"));
    assertThat(job(META, data(many)).messages())
        .singleElement()
        .asString()
        .endsWith("limit of 200 metrics");
  }

  @Test
  void aRewrittenIdIsTheSameAndAnUnknownSubclusterIsNamed() throws Exception {
    List<Entry> entries = archive();
    entries.set(
        2, new Entry(FOLDER + "meta.json", META.replace("12", "12.0").replace("main", "x")));
    Reading reading = read(tar(entries));
    assertThat(reading.ids()).containsExactly("12");
    assertThat(reading.messages()).singleElement().asString().contains("no subcluster \"x\"");
  }

  @Test
  void aStrayKeyDoesNotMakeJsonLinesAnArchive() throws Exception {
    String lines = "{'id': '1', 'user': 'u', 'resources': []}\n{'id': '2', 'user': 'u'}";
    assertThat(Reading.of(json(lines)).ids()).containsExactly("2");
  }

  @Test
  void aLoneFileSaysWhatItLacks() throws Exception {
    assertThat(Reading.of(json(META)).ids()).containsExactly("12");
    assertThatThrownBy(() -> Reading.of(json(DATA))).hasMessageContaining("give a tar");
    assertThatThrownBy(() -> read(tar(List.of(new Entry("notes", "x")))))
        .hasMessageContaining("without a ClusterCockpit job");
  }

  @Test
  void packedFilesInATarCountTowardsTheLimitOfAnUpload() throws Exception {
    byte[] tar = tar(List.of(new Entry("j/data.json.gz", DATA + " ".repeat(1_000_000))));
    AtomicLong heard = new AtomicLong();
    new JobReader(Reading.UTC, problem -> {}).read("in", new ByteArrayInputStream(tar), heard::set);
    assertThat(heard.get()).isGreaterThan(1_000_000 + tar.length);
  }
}
