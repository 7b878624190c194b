package org.jobverdict.service.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.database.DatabaseSettings;
import org.jobverdict.service.settings.Secret;
import org.jobverdict.service.settings.Sections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class ConfigurationTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jobverdict.data-dri: /x                  | (jobverdict.data-dri): there is no such setting. Did you mean "data-dir"?
          jobverdict.database.url: x               | (jobverdict.database.url): there is no such setting. Did you mean "database-url"?
          jobverdict.cluster.a.timezone: UTC       | Did you mean "clusters"?
          jobverdict.url: http://a.invalid         | (jobverdict.url): there is no such setting.
          jobverdict.imports.max-sise: 1GB         | Did you mean "max-size"?
          jobverdict.evaluations.slice-job: 5      | Did you mean "slice-jobs"?
          jobverdict.mail.smtp.hots: a             | (jobverdict.mail.smtp.hots): there is no such setting. Did you mean "host"?
          jobverdict.clusters.a.slrum.prefix: ssh  | Did you mean "slurm"?
          jobverdcit.max-requests: 5               | Did you mean "jobverdict"?
          sever.port: 80                           | Did you mean "server"?
          server.prot: 80                          | (server.prot): there is no such setting. Did you mean "port"?
          jobverdict.server.port: 80               | It belongs at the top, outside jobverdict.
          mail.from: a@example.org                 | It belongs under jobverdict.
          server.ssl.certificate: /no/such.pem     | (server.ssl.certificate): it must name a file
          spring.http.codecs.max-in-memory-size: x | (spring.http.codecs.max-in-memory-size): it must be a size
          jobverdict.data-dir: ~/data              | (jobverdict.data-dir): data-dir must be written out
          jobverdict.data-dir: ${NOT_SET}/data     | (jobverdict.data-dir): data-dir names a variable that is not set
          server.port: eighty                      | (server.port): it must be a port from 0 to 65535.
          server.port: 70000                       | (server.port): it must be a port from 0 to 65535.
          server.address:                          | (server.address): it must be an address
          jobverdict.max-requests: many            | (jobverdict.max-requests): it must be a whole number.
          jobverdict.max-requests: 0               | (jobverdict.max-requests): max-requests must be at least 1.
          jobverdict.snapshots.retention: 7        | (jobverdict.snapshots.retention): it must be a time with its unit
          jobverdict.imports.max-size: big         | (jobverdict.imports.max-size): it must be a size
          jobverdict.imports.max-concurrent: 0     | (jobverdict.imports.max-concurrent)
          jobverdict.digests.timezone: Mars/Base   | (jobverdict.digests.timezone): it must be a time zone
          jobverdict.evaluations.running-interval: 0s | (jobverdict.evaluations.running-interval)
          jobverdict.public-url: site.invalid      | (jobverdict.public-url)
          jobverdict.admin-token-file: /no/such    | (jobverdict.admin-token-file): it must name a readable file
          """)
  void wrongSettingIsNamedWithItsLine(String line, String complaint) {
    assertThatThrownBy(() -> read("# Ours\n" + line))
        .isInstanceOf(StartFailure.class)
        .hasMessageContaining(complaint)
        .hasMessageEndingWith("See line 2 of site.yaml.");
  }

  @Test
  void wrongSettingStopsTheServiceBeforeItTouchesItsData() {
    Path data = dir.resolve("data");

    assertThatThrownBy(
            () ->
                Server.start(
                    Map.of("jobverdict.data-dir", data.toString(), "jobverdict.max-reqests", "1")))
        .hasMessageContaining("jobverdict.max-reqests");
    assertThat(data).doesNotExist();
  }

  @Test
  void fileFromWindowsWithSpringsOwnKeysIsRead() throws IOException {
    Environment settings =
        read(
            "\uFEFFserver:\r\n  port: 81\r\nlogging.level.org.example: info\r\n"
                + "jobverdict:\r\n  maxRequests: 7\r\n  data_dir: /srv/Übung\r\n");

    assertThat(settings.getProperty("server.port")).isEqualTo("81");
    assertThat(settings.getProperty("server.address")).isEqualTo("127.0.0.1");
    assertThat(DatabaseSettings.of(settings).dataDir()).isEqualTo("/srv/Übung");
  }

  @Test
  void flagOutranksTheFile() throws IOException {
    Path file = Files.writeString(dir.resolve("site.properties"), "server.port=81");

    assertThat(
            Configuration.read(Map.of(Configuration.FILE, file.toString(), "server.port", "82"))
                .getProperty("server.port"))
        .isEqualTo("82");
  }

  @Test
  void missingFileIsRefused() {
    assertThatThrownBy(() -> Configuration.read(Map.of(Configuration.FILE, dir + "/none.yaml")))
        .hasMessageContaining("none.yaml is not a file that this user can read");
  }

  @Test
  void secretComesFromItsFile() throws IOException {
    Path file = Files.writeString(dir.resolve("url"), "postgresql://u:hunter2@db.invalid/jv\n");

    DatabaseSettings settings = DatabaseSettings.of(read("jobverdict.database-url-file: " + file));

    assertThat(settings.databaseUrl().reveal()).isEqualTo("postgresql://u:hunter2@db.invalid/jv");
    assertThat(settings.toString()).doesNotContain("hunter2");
  }

  @Test
  void secretOfHigherRankReplacesAFileButNotOneBesideIt() throws IOException {
    Path secret = Files.writeString(dir.resolve("url"), "old");
    String line = "jobverdict.database-url-file: " + secret + "\n";
    String file = Files.writeString(dir.resolve("site.yaml"), line).toString();

    for (String url : List.of("new", "")) {
      Secret read =
          DatabaseSettings.of(
                  Configuration.read(
                      Map.of(Configuration.FILE, file, "jobverdict.database-url", url)))
              .databaseUrl();
      assertThat(read == null ? "" : read.reveal()).isEqualTo(url);
    }
    assertThatThrownBy(() -> read(line + "jobverdict.database-url: new"))
        .hasMessageContaining("not both");
  }

  @Test
  void emptyVariableDoesNotPassForTheEmbeddedDatabase() {
    assertThatThrownBy(
            () -> Configuration.read(Map.of("DB_URL", "", "jobverdict.database-url", "${DB_URL}")))
        .hasMessageContaining("(jobverdict.database-url): it names a variable that is");
  }

  @Test
  void missingBlankAfterAColonShowsNoSecret() {
    assertThatThrownBy(() -> read("jobverdict.mail.smtp: {host: a, password:hunter2}"))
        .hasMessageContaining("(jobverdict.mail.smtp.password): a blank must follow")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jobverdict.admin-token: *hunter2",
        "jobverdict.admin-token: !hunter2 x",
        "jobverdict.admin-token: \"hunter2",
        "jobverdict.admin-token: hunter2: x",
        "jobverdict:\n\tadmin-token: hunter2",
        "jobverdict.admin-token: hunter2 ü",
        "jobverdict.admin-token: a\njobverdict.admin-token: hunter2",
        "jobverdict.admin-token-file: hunter2",
        "jobverdict.admin-tokn: hunter2",
        "jobverdict.mail.smtp: hunter2",
        "jobverdict.mail.webhook.url: ftp://hunter2"
      })
  void refusalShowsNoSecret(String text) {
    assertThat(catchThrowable(() -> read(text)))
        .isInstanceOf(StartFailure.class)
        .hasMessageContaining("line")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void misspeltVariableIsRefusedAndTheClientsVariablesAreNot() {
    Map<String, Object> known =
        Map.of(
            "JOBVERDICT_DATA_DIR", "/srv/a",
            "JOBVERDICT_MAXREQUESTS", "5",
            "JOBVERDICT_URL", "http://a.invalid",
            "JOBVERDICT_TOKEN_FILE", "/t");
    assertThat(Sections.all(variables(known))).contains(new DatabaseSettings(null, "/srv/a", 20));

    assertThatThrownBy(() -> Sections.all(variables(Map.of("JOBVERDICT_DATABASE_ULR", "x"))))
        .hasMessageContaining("Did you mean \"database-url\"?");
  }

  private static Environment variables(Map<String, Object> variables) {
    StandardEnvironment environment = new StandardEnvironment();
    String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    environment
        .getPropertySources()
        .replace(name, new SystemEnvironmentPropertySource(name, variables));
    return environment;
  }

  private Environment read(String text) throws IOException {
    Path file = Files.writeString(dir.resolve("site.yaml"), text);
    return Configuration.read(Map.of(Configuration.FILE, file.toString()));
  }
}
