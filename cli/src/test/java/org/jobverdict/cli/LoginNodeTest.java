package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import org.jobverdict.cli.terminal.Surroundings;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A user without a token, a real munged and a real service. The captures' user1 is the caller. */
class LoginNodeTest {
  private static final String ME = System.getProperty("user.name");
  private static final Path MUNGED = Path.of("/usr/sbin/munged");

  @TempDir static Path dir;
  private static Process munged;
  private static ServeProcess service;
  private static Path dump;

  @BeforeAll
  static void start() throws Exception {
    assumeTrue(Files.exists(MUNGED) || "true".equals(System.getenv("CI")), "MUNGE is missing");
    Path key = Files.writeString(dir.resolve("key"), "a key for tests ".repeat(4));
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
    munged =
        new ProcessBuilder(
                "" + MUNGED,
                "--foreground",
                "--force",
                "--key-file=" + key,
                "--socket=" + dir.resolve("socket"),
                "--pid-file=" + dir.resolve("pid"),
                "--seed-file=" + dir.resolve("seed"))
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("log").toFile())
            .start();
    await().atMost(ServeProcess.PATIENCE).until(() -> Files.exists(dir.resolve("socket")));
    Files.writeString(
        dir.resolve("application.yaml"),
        "jobverdict.munge: {enabled: true, socket: '" + dir.resolve("socket") + "'}");
    service = ServeProcess.start(dir, Map.of());
    String jobs =
        Files.readString(Run.CAPTURE).replace("\u001fuser1\u001f", "\u001f" + ME + "\u001f");
    dump = Files.writeString(dir.resolve("sacct.out"), jobs);
    assertThat(service.post("/api/v1/clusters/sandbox/imports", jobs).statusCode()).isEqualTo(200);
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (munged != null) {
      munged.destroyForcibly().waitFor();
    }
    if (service != null) {
      service.close();
    }
  }

  private static Run ask(Map<String, String> more, String... words) throws IOException {
    Map<String, String> variables = new HashMap<>();
    variables.put("PATH", dir + ":" + System.getenv("PATH"));
    variables.put("JOBVERDICT_URL", service.url());
    variables.put("JOBVERDICT_MUNGE_SOCKET", "" + dir.resolve("socket"));
    variables.putAll(more);
    return Run.in(new Surroundings(variables, false, false, "jobverdict"), "", (Object[]) words);
  }

  /** One job, an array, a task by raw id, a heterogeneous job, its part, and a requeued job. */
  @ParameterizedTest
  @ValueSource(strings = {"3", "8", "9", "13", "13+1", "16"})
  void explainPrintsWhatItPrintsForAFile(String id) throws IOException {
    Run local = Run.of("explain", "--timezone=UTC", id, dump);

    Run remote = ask(Map.of(), "explain", "--timezone=UTC", id);

    assertThat(remote.err()).isEmpty();
    assertThat(remote.status()).isZero();
    assertThat(remote.out())
        .startsWith("Job ")
        .isEqualTo(local.out().replace("./jobverdict", "jobverdict").replace(" " + dump, ""));
  }

  @Test
  void anotherUsersJobNeedsATokenOfStaff() throws IOException {
    Run refused = ask(Map.of(), "explain", "1");

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("knows no job \"1\" that you may see");
    assertThat(ask(Map.of(), "jobs", "--user=user2", "--from=2000-01").out()).contains("No jobs");
    assertThat(ask(Map.of("JOBVERDICT_TOKEN", ServeProcess.TOKEN), "explain", "1").out())
        .startsWith("Job 1 (timeout) of user2");
  }

  @Test
  void jobsListsTheCallersOwnAsSacctWould() throws IOException {
    Path sacct =
        Files.writeString(
            dir.resolve("sacct"), "#!/bin/sh\necho \"$@\" > \"$0.args\"\ncat \"$0.out\"\n");
    assertThat(sacct.toFile().setExecutable(true)).isTrue();

    Run remote = ask(Map.of(), "jobs", "--from=2000-01");
    Run local = ask(Map.of("JOBVERDICT_URL", ""), "jobs", "--from=2000-01");

    assertThat(remote.words())
        .contains("jobs of " + ME + " since 2000-01-01", " 3 sleeper ", " 8_2 array ")
        .doesNotContain("timeout");
    assertThat(local.words()).contains(remote.out().lines().toList().get(2).replaceAll(" +", " "));
    assertThat(Files.readString(dir.resolve("sacct.args")))
        .containsPattern("--user=" + ME + " --starttime=now-\\d{9,} ");
  }

  @Test
  void whatKeepsItFromAskingIsSaid() throws IOException {
    assertThat(ask(Map.of("PATH", ""), "jobs").err()).contains("munge was not found", "TOKEN");
    assertThat(ask(Map.of("JOBVERDICT_MUNGE_SOCKET", dir + "/none"), "jobs").err())
        .contains("munge made no credential");
    assertThat(ask(Map.of(), "jobs", "--from=soon").err()).startsWith("--from: \"soon\"");
    assertThat(ask(Map.of(), "jobs", "--cluster=beta").err()).contains("no cluster \"beta\"");
  }

  private static String databasePort() throws IOException {
    return Files.readAllLines(dir.resolve("jobverdict/embedded-postgres/data/postmaster.pid"))
        .get(3);
  }

  @Test
  void doctorReadsTheServicesConfigurationAndSaysWhatToFix() throws Exception {
    Map<String, String> faults =
        Map.of(
            "JOBVERDICT_DATABASE_URL",
            "postgresql://u:hunter2@127.0.0.1:" + databasePort() + "/db",
            "JOBVERDICT_CLUSTERS_A_RABBITMQ_PASWORD",
            "hunter2");

    Run faulty = ServeProcess.doctor(dir, faults);
    Run misspelt = ServeProcess.doctor(dir, Map.of("JOBVERDICT_CLUSTERS_A_SLRUM_PREFIX", "x"));

    assertThat(faulty.err()).isEmpty();
    assertThat(faulty.words()).contains("ok munge: A credential of " + ME);
    assertThat(faulty.words())
        .contains("FAULT database:", "Did you mean \"password\"?", "Fix:", "3 checks, 2 faults")
        .doesNotContain("hunter2");
    assertThat(faulty.status()).isEqualTo(1);
    assertThat(misspelt.err()).contains("Did you mean \"slurm\"?").hasLineCount(1);
    assertThat(misspelt.status()).isEqualTo(2);
  }
}
