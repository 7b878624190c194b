package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.cli.ServeCalls.IMPORTS;
import static org.jobverdict.cli.ServeCalls.jobs;
import static org.jobverdict.cli.ServeCalls.json;
import static org.jobverdict.cli.ServeCalls.storedIds;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs and real PostgreSQL servers, started, refused and stopped. */
class ServeTest {
  @TempDir Path dir;

  private static void assertRefused(ServeProcess process, String words) throws Exception {
    try (process) {
      assertThat(process.exitStatus()).as(process.err()).isEqualTo(2);
      assertThat(process.out()).isEmpty();
      assertThat(process.err())
          .hasLineCount(1)
          .contains(words)
          .doesNotContain("hunter2", "Exception");
    }
  }

  @Test
  void aSecondInstanceIsRefusedTheDirectoryAndThePortButMayShareTheDatabase() throws Exception {
    try (ServeProcess first = ServeProcess.start(dir, Map.of())) {
      json(first.post(IMPORTS, jobs(1, 10)), 200);
      ProcessHandle server = first.database().get(0);
      Path folder = dir.resolve("jobverdict/embedded-postgres");
      Map<String, String> external =
          Map.of(
              "JOBVERDICT_DATABASE_URL",
              "postgresql://jobverdict:%s@127.0.0.1:%s/postgres"
                  .formatted(
                      Files.readString(folder.resolve("password")).strip(),
                      Files.readAllLines(folder.resolve("data/postmaster.pid")).get(3)));

      assertRefused(ServeProcess.start(dir, Map.of()), "Another jobverdict is using");
      assertRefused(
          ServeProcess.start(dir, external, "--port", URI.create(first.url()).getPort()),
          "is in use");
      try (ServeProcess second = ServeProcess.start(dir, external)) {
        json(second.post(IMPORTS, jobs(11, 10)), 200);
        assertThat(second.database()).isEmpty();
      }

      assertThat(storedIds(first)).hasSize(20);
      assertThat(first.database()).contains(server);
      assertThat(first.err()).isEmpty();
    }
  }

  @Test
  void aWrongUrlOrFlagGetsOneSentence() throws Exception {
    assertRefused(
        ServeProcess.start(dir, Map.of("JOBVERDICT_DATABASE_URL", "postgresql://u:hunter2")),
        "must look like");
    assertThat(Run.of("serve", "--port=65536").err()).contains("from 0 to 65535");
    assertThat(Run.of("serve", "--address=").err()).contains("cannot be empty");
  }

  @Test
  void anOrdinaryUserGetsCredentialsOnceAndACleanStop() throws Exception {
    boolean root = new com.sun.security.auth.module.UnixSystem().getUid() == 0;
    assumeTrue(
        !root
            || Files.isExecutable(Path.of("/usr/bin/setpriv"))
            || "true".equals(System.getenv("CI")),
        "setpriv is not installed");
    List<String> prefix =
        root ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") : List.of();
    List<Path> classPath =
        root ? readableByAll(ServeProcess.classPath()) : ServeProcess.classPath();
    Path locked = Files.createDirectory(dir.resolve("locked"));
    Files.setPosixFilePermissions(locked, PosixFilePermissions.fromString("r-xr-xr-x"));
    Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwxrwxrwx"));
    Map<String, String> noToken = Map.of("JOBVERDICT_ADMIN_TOKEN", "");

    assertRefused(
        new ServeProcess(dir, prefix, classPath, noToken, "--data-dir", locked),
        "permission denied");

    try (ServeProcess service =
        new ServeProcess(dir, prefix, classPath, noToken, "--data-dir", "my data")) {
      assertThat(service.url()).startsWith("http://127.0.0.1:");
      Matcher token = Pattern.compile("Admin token: +(\\S+)").matcher(service.out());
      assertThat(token.find()).isTrue();
      json(service.send("POST", IMPORTS, jobs(1, 10), token.group(1)), 200);
      List<ProcessHandle> database = service.database();

      service.stop();

      assertThat(database).isNotEmpty().noneMatch(ServeProcess::runs);
      assertThat(service.err()).isEmpty();
      assertThat(dir.resolve("my data/embedded-postgres/postgres.log"))
          .content()
          .endsWith("database system is shut down\n");
      assertThat(
              PosixFilePermissions.toString(Files.getPosixFilePermissions(dir.resolve("my data"))))
          .isEqualTo("rwx------");
    }
  }

  /** Root's Maven repository is closed to other users. */
  private List<Path> readableByAll(List<Path> classPath) throws IOException {
    List<Path> copies = new ArrayList<>();
    for (Path entry : classPath) {
      Path copy = dir.resolve(copies.size() + "-" + entry.getFileName());
      try (Stream<Path> files = Files.walk(entry)) {
        for (Path file : files.toList()) {
          Files.setPosixFilePermissions(
              Files.copy(file, copy.resolve(entry.relativize(file))),
              PosixFilePermissions.fromString("rwxr-xr-x"));
        }
      }
      copies.add(copy);
    }
    return copies;
  }
}
