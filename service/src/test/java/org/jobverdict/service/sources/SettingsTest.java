package org.jobverdict.service.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.settings.Secret;
import org.jobverdict.service.settings.SettingException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.mock.env.MockEnvironment;

class SettingsTest {
  enum Way {
    COMMANDS,
    REST
  }

  record Sample(
      @DefaultValue("") String url,
      @Nullable Secret token,
      @DefaultValue("30s") Duration pollInterval,
      @DefaultValue("1") int slices,
      @DefaultValue("commands") Way way,
      @DefaultValue List<String> prefix) {}

  @TempDir Path dir;

  private static Environment of(String clusters, Map<String, Object> variables) throws IOException {
    MockEnvironment environment = new MockEnvironment();
    byte[] yaml = ("jobverdict.clusters: " + clusters).getBytes(UTF_8);
    new YamlPropertySourceLoader()
        .load("file", new ByteArrayResource(yaml))
        .forEach(environment.getPropertySources()::addLast);
    environment
        .getPropertySources()
        .addFirst(new SystemEnvironmentPropertySource("systemEnvironment", variables));
    return environment;
  }

  private static Map<String, Sample> bind(String clusters, Map<String, Object> variables)
      throws IOException {
    return ClusterSettings.bind(of(clusters, variables), "slurm", Sample.class);
  }

  @Test
  void variablesOutrankTheFileAndKeepItsSpellingOfTheName() throws IOException {
    Path file = Files.writeString(dir.resolve("token"), "\uFEFFs3cret \r\n");

    Map<String, Sample> bound =
        bind(
            "{Big-Iron_2: {slurm: {url: a, prefix: [ssh, head]}}, other: {timezone: UTC}}",
            Map.of(
                "JOBVERDICT_CLUSTERS_BIGIRON2_SLURM_TOKEN_FILE", file.toString(),
                "JOBVERDICT_CLUSTERS_BIGIRON2_SLURM_PREFIX", "env",
                "JOBVERDICT_CLUSTERS_BIGIRON2_SLURM_POLLINTERVAL", "5m"));

    assertThat(bound).containsOnlyKeys("Big-Iron_2");
    Sample sample = bound.get("Big-Iron_2");
    assertThat(sample.token().reveal()).isEqualTo("s3cret");
    assertThat(sample.prefix()).containsExactly("env");
    assertThat(sample.pollInterval()).hasMinutes(5);
    assertThat(sample.toString()).doesNotContain("s3cret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{a: {slurm: {prefx: x}}}             | a.slurm.prefx): there is no such setting. Did you mean \"prefix\"?",
        "{a: {slrum: {url: x}}}               | Did you mean \"slurm\"?",
        "{a: {slurm: yes}}                    | a.slurm): it takes settings beneath it",
        "{a: {slurm: {poll-interval: soon}}}  | poll-interval): it must be a time with its unit",
        "{a: {slurm: {poll-interval: 30}}}    | poll-interval): it must be a time with its unit",
        "{a: {slurm: {slices: many}}}         | slices): it must be a whole number",
        "{a: {slurm: {way: ssh}}}             | way): it must be one of commands, rest",
        "{a: {slurm: {token: s3cret, token-file: /x}}} | not both",
        "{a: {slurm: {token-file: s3cret}}}   | token-file): it must name a readable file",
        "{a: {slurm: {token: 0123}}}          | token): put it in quotes",
        "{a: {slurm: {token: '${NO_SUCH_VARIABLE}'}}} | token): it names a variable that is not set",
        "{a-b: {slurm: {url: x}}, ab: {slurm: {url: y}}} | cannot be told apart",
        "{'[a b]': {slurm: {url: x}}}         | cannot name a cluster"
      },
      quoteCharacter = '`')
  void aWrongSettingIsNamed(String clusters, String words) {
    assertThatThrownBy(() -> bind(clusters, Map.of()))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("s3cret")
        .hasMessageNotContaining("org.");
  }

  @Test
  void zonesAreChecked() throws IOException {
    assertThat(ClusterSettings.zones(of("{'[a.b]': {timezone: Europe/Berlin}}", Map.of())))
        .isEqualTo(Map.of("a.b", ZoneId.of("Europe/Berlin")));
    assertThatThrownBy(() -> ClusterSettings.zones(of("{a: {timezone: Europe/Berln}}", Map.of())))
        .hasMessageContainingAll("a.timezone", "Europe/Berlin");
  }

  @Test
  void aSecretFollowsItsFileAndOutlastsARenewal() throws IOException {
    Path file = Files.writeString(dir.resolve("token"), "old\n");
    Secret secret = Secret.of("token", null, file.toString());

    Files.writeString(file, "");
    assertThat(secret.reveal()).isEqualTo("old");
    Files.writeString(file, "new\n");
    assertThat(secret.reveal()).isEqualTo("new");
  }
}
