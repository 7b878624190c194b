package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The real script in a checkout of its own. Stand-ins for Maven and Java record how they were
 * called; .ci/run covers the real build.
 */
class LauncherTest {
  private static final String MAVEN =
      """
      echo build >> "$0.log"
      echo "Maven talks"
      cat > /dev/null
      sleep "${BUILD_SECONDS:-0}"
      [ -z "$BUILD_FAILS" ] || exit 1
      mkdir -p cli/target/launcher/lib && : > cli/target/launcher/lib/jobverdict-cli.jar
      """;

  private static final String JAVA =
      """
      printf '%s\\n' "$@"
      cat
      if [ "$1" = -Xshare:dump ]; then
        echo dump >> "$0.log"
        echo "Java talks" >&2
        : > "${3#*=}"
        [ -z "$DUMP_FAILS" ]
      fi
      """;

  @TempDir Path dir;
  private Path checkout;
  private Path link;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = dir.resolve("my checkout");
    for (String file :
        List.of("pom.xml", "cli/pom.xml", "cli/src/main/A.java", "rules/catalogue/a.drl")) {
      write(checkout.resolve(file), "first");
    }
    executable(checkout.resolve("jobverdict"), Files.readString(Run.ROOT.resolve("jobverdict")));
    String shared = "cli/src/dist/lib/launch.sh";
    write(checkout.resolve(shared), Files.readString(Run.ROOT.resolve(shared)));
    executable(dir.resolve("bin/mvn"), "#!/bin/sh\n" + MAVEN);
    executable(dir.resolve("jdk/bin/java"), "#!/bin/sh\n" + JAVA);
    link = Files.createSymbolicLink(dir.resolve("bin/jv"), Path.of("../my checkout/jobverdict"));
  }

  @Test
  void buildsOnceAndKeepsMavenAwayFromInputAndOutput() throws IOException {
    Run first = launch(Map.of("JAVA_OPTS", "-Xmx2g -Da=*"));

    assertThat(first.err()).contains("building");
    assertThat(first.out())
        .contains("\n-Xmx2g\n-Da=*\n", checkout.toRealPath() + "/cli/target/lib/*\n")
        .endsWith("\nevaluate\na b\npiped input")
        .doesNotContain("Maven");
    assertThat(launch(Map.of()).err()).isEmpty();
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void rebuildsAfterAnEditOrADeletionButNotForTests() throws IOException {
    launch(Map.of());
    write(checkout.resolve("cli/src/test/ATest.java"), "new");
    launch(Map.of());
    assertThat(builds()).isEqualTo(1);

    Path edited = write(checkout.resolve("cli/src/main/A.java"), "other");
    Files.setLastModifiedTime(edited, FileTime.fromMillis(0));
    launch(Map.of());
    write(checkout.resolve("cli/pom.xml"), "other");
    launch(Map.of());
    Files.delete(checkout.resolve("rules/catalogue/a.drl"));
    launch(Map.of());

    assertThat(builds()).isEqualTo(4);
  }

  @Test
  void twoLaunchesAtOnceShareOneBuild() throws IOException {
    Map<String, String> slow = Map.of("BUILD_SECONDS", "1");
    CompletableFuture<Run> other = CompletableFuture.supplyAsync(() -> launch(slow));

    assertThat(launch(slow).status()).isZero();
    assertThat(other.join().status()).isZero();
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void failedBuildNeverFallsBackOnOldJars() throws IOException {
    launch(Map.of());
    write(checkout.resolve("cli/src/main/A.java"), "broken");

    Run run = launch(Map.of("BUILD_FAILS", "yes"));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("Maven talks", "the build failed");
  }

  @Test
  void callersChoiceOfCollectorAndHeapReplacesOurs() {
    assertThat(launch(Map.of()).out()).contains("UseSerialGC", "-Xms");
    assertThat(launch(Map.of("JAVA_OPTS", "-XX:+UseG1GC -Xmx100m")).out())
        .doesNotContain("UseSerialGC", "-Xms");
  }

  @Test
  void onlyLargeInputGetsTheOptimisingCompiler() throws IOException {
    write(dir.resolve("a b/small"), "jobs");
    assertThat(launch(Map.of()).out()).contains("TieredStopAtLevel=1");

    byte[] incompressible = new byte[5 << 20];
    new Random(1).nextBytes(incompressible);
    Files.write(dir.resolve("a b/large"), incompressible);
    assertThat(launch(Map.of()).out()).doesNotContain("TieredStopAtLevel");
  }

  @Test
  void classesAreArchivedOnceForEachBuildAndJava() throws IOException {
    String flag = "\n-XX:SharedArchiveFile=" + checkout.toRealPath() + "/cli/target/lib/";
    assertThat(launch(Map.of()).out()).contains(flag).doesNotContain("Rehearsal");
    assertThat(launch(Map.of()).out()).contains(flag);
    assertThat(dumps()).isEqualTo(1);

    executable(dir.resolve("jdk/bin/java"), "#!/bin/sh\n# updated\n" + JAVA);
    assertThat(launch(Map.of()).err()).isEmpty();
    write(checkout.resolve("cli/src/main/A.java"), "other");
    launch(Map.of());

    assertThat(dumps()).isEqualTo(3);
    assertThat(launch(Map.of("JAVA_OPTS", "-Xshare:off")).out()).doesNotContain(flag);
    assertThat(launch(Map.of(), "serve").out()).doesNotContain(flag);
  }

  @Test
  void failedArchiveIsNeitherUsedNorMentionedNorTriedAgain() throws IOException {
    Run run = launch(Map.of("DUMP_FAILS", "yes"));

    assertThat(run.status()).isZero();
    assertThat(run.out()).endsWith("piped input").doesNotContain("SharedArchiveFile");
    assertThat(run.err()).doesNotContain("Java talks");
    assertThat(launch(Map.of()).out()).doesNotContain("SharedArchiveFile");
    assertThat(dumps()).isEqualTo(1);
  }

  @Test
  void wrongJavaHomeGetsOneSentence() {
    Run run = launch(Map.of("JAVA_HOME", dir.toString()));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains("has no bin/java");
  }

  @Test
  void oldJavaGetsOneSentenceAndNewJavaItsFlags() throws IOException {
    for (String old : List.of("1.8.0_402", "11.0.2")) {
      write(dir.resolve("jdk/release"), "IMPLEMENTOR=\"A B\"\nJAVA_VERSION=\"" + old + "\"\n");
      assertThat(launch(Map.of()).err()).hasLineCount(1).contains("too old");
    }
    write(dir.resolve("jdk/release"), "JAVA_VERSION=\"17\"\nJAVA_VERSION_DATE=\"2030-01-01\"\n");
    assertThat(launch(Map.of()).out()).contains("evaluate").doesNotContain("native-access");
    write(dir.resolve("jdk/release"), "JAVA_VERSION=\"25.0.1\"\n");
    assertThat(launch(Map.of()).out()).contains("--enable-native-access");
  }

  @Test
  void shimOfAVersionManagerIsCalledByItsName() throws IOException {
    executable(dir.resolve("manager"), "#!/bin/sh\necho \"called as ${0##*/}\"\n");
    Files.createSymbolicLink(dir.resolve("bin/java"), dir.resolve("manager"));

    assertThat(launch(Map.of("JAVA_HOME", "")).out()).isEqualTo("called as java\n");
  }

  @Test
  void onlyTheServicesCommandsGetItsLibraries() {
    assertThat(launch(Map.of(), "--color", "never", "doctor").out())
        .contains("/lib/service/*", "TieredStopAtLevel")
        .doesNotContain("/lib/*");
    assertThat(launch(Map.of(), "--color", "never", "serve").out())
        .contains("/lib/service/*", "-Xmx1g")
        .doesNotContain("TieredStopAtLevel", "UseSerialGC", "/lib/*");
    assertThat(launch(Map.of("JAVA_OPTS", "-Xmx4g"), "serve").out()).doesNotContain("-Xmx1g");
    assertThat(launch(Map.of(), "evaluate", "serve").out()).doesNotContain("/lib/service");
  }

  private Run launch(Map<String, String> variables) {
    return launch(variables, "evaluate", "a b");
  }

  private Run launch(Map<String, String> variables, String... arguments) {
    try {
      Path in = Files.writeString(Files.createTempFile(dir, "in", ""), "piped input");
      Path out = Files.createTempFile(dir, "out", "");
      Path err = Files.createTempFile(dir, "err", "");
      ProcessBuilder builder =
          new ProcessBuilder(
                  Stream.concat(Stream.of(link.toString()), Stream.of(arguments)).toList())
              .directory(dir.toFile())
              .redirectInput(in.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().put("PATH", dir.resolve("bin") + ":" + System.getenv("PATH"));
      builder.environment().put("JAVA_HOME", dir.resolve("jdk").toString());
      builder.environment().putAll(variables);
      return new Run(builder.start().waitFor(), Files.readString(out), Files.readString(err));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private int builds() throws IOException {
    return Files.readAllLines(dir.resolve("bin/mvn.log")).size();
  }

  private int dumps() throws IOException {
    return Files.readAllLines(dir.resolve("jdk/bin/java.log")).size();
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static void executable(Path file, String text) throws IOException {
    assertThat(write(file, text).toFile().setExecutable(true)).isTrue();
  }
}
