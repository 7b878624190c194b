package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jobverdict.cli.terminal.Surroundings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands and the service are separate processes, on embedded databases. */
class BackupCommandsTest {
  private static final Path FIXTURE =
      Run.ROOT
          .resolve("service/src/test/resources/releases/0.1.0/database.backup")
          .toAbsolutePath();

  @TempDir Path dir;

  /** Standard output goes to the file "out", and standard input comes from the file "in". */
  private Run run(Object... words) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx128m",
                "-cp",
                ServeProcess.classPath().stream()
                    .map(Path::toString)
                    .collect(Collectors.joining(File.pathSeparator)),
                Main.class.getName()));
    Stream.of(words).map(String::valueOf).forEach(command::add);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(dir.toFile())
            .redirectOutput(dir.resolve("out").toFile())
            .redirectError(dir.resolve("err").toFile());
    if (Files.exists(dir.resolve("in"))) {
      builder.redirectInput(dir.resolve("in").toFile());
    }
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("XDG_DATA_HOME", dir.toString());
    Process process = builder.start();
    try {
      assertThat(process.waitFor(ServeProcess.PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    } finally {
      process.destroy();
    }
    return new Run(
        process.exitValue(),
        Files.readString(dir.resolve("out"), StandardCharsets.ISO_8859_1),
        Files.readString(dir.resolve("err")));
  }

  private static void publish(ServeProcess service, String rule) throws Exception {
    String draft =
        "{\"base\": \"1\", \"message\": \"Ours\", \"put\": {\"ours.drl\": \"%s\"}}"
            .formatted(rule.replace("\"", "\\\""));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(service.url() + "/api/v1/rule-sets"))
            .headers(
                "Authorization", "Bearer " + ServeProcess.TOKEN, "Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(draft))
            .build();
    ServeCalls.json(
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()), 201);
    ServeCalls.json(service.post("/api/v1/rule-sets/2/publish", ""), 200);
  }

  @Test
  void aRunningServiceIsBackedUpAndRestoredAndForgetsWhatItKnew() throws Exception {
    try (ServeProcess service = ServeProcess.start(dir, Map.of())) {
      publish(service, "rule \"before\" @title(\"Before\") when Job() then verdict.tag(); end");
      ServeCalls.json(service.post(ServeCalls.IMPORTS, ServeCalls.jobs(1, 3)), 200);
      String verdicts = service.get(ServeCalls.JOBS).body();
      assertThat(verdicts).contains("\"before\"");

      assertThat(run("backup", "-").err())
          .startsWith("Backed up 3 jobs, 2 rule versions and 0 incidents from the database in /")
          .hasLineCount(1);
      Files.move(dir.resolve("out"), dir.resolve("in"));
      assertThat(run("restore", FIXTURE))
          .matches(refused -> refused.status() == 2 && refused.err().contains("--replace"));
      assertThat(service.err()).doesNotContain("being restored");

      assertThat(run("restore", "--replace", FIXTURE).err()).contains("has started again");
      // Its version 2 is another, which the service must not take for the one that it compiled.
      ServeCalls.json(service.post("/api/v1/rule-sets/2/publish", ""), 200);
      ServeCalls.json(service.post(ServeCalls.IMPORTS, ServeCalls.jobs(9, 1)), 200);
      assertThat(service.get(ServeCalls.JOBS).body())
          .hasLineCount(1)
          .contains("\"ruleSet\":\"2\"")
          .doesNotContain("\"before\"");

      assertThat(run("restore", "--replace", "-").err()).contains("Restored 3 jobs");
      assertThat(service.get(ServeCalls.JOBS).body()).isEqualTo(verdicts);
      assertThat(service.err()).doesNotContain("ERROR");
      List<ProcessHandle> database = service.database();
      service.stop();
      assertThat(database).isNotEmpty().noneMatch(ServeProcess::runs);
    }

    assertThat(run("backup", "stopped.backup").err()).startsWith("Backed up 3 jobs");
    assertThat(dir.resolve("jobverdict/embedded-postgres/data/postmaster.pid")).doesNotExist();
  }

  @Test
  void rootLeavesNothingInAnotherUsersDirectory() throws Exception {
    assumeTrue(System.getProperty("user.name").equals("root"));
    Path data = Files.createDirectory(dir.resolve("theirs"));
    Files.setAttribute(data, "unix:uid", 65534);

    Run refused = run("restore", FIXTURE, "--data-dir", data);

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).hasLineCount(1).contains("sudo -u " + Files.getOwner(data).getName());
    assertThat(data).isEmptyDirectory();
  }

  @Test
  void aBackupIsNotWrittenToATerminal() {
    Run refused = Run.in(new Surroundings(Map.of(), true, true, "jobverdict"), "", "backup", "-");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("name a file");
  }
}
