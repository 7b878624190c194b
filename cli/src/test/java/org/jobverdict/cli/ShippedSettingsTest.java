package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of settings under deploy/. */
class ShippedSettingsTest {
  @TempDir Path dir;

  @Test
  void everyExampleInTheCommentedFileIsAccepted() throws Exception {
    String all = read("jobverdict.yaml").replaceAll("(?m)^#(?=server:|  +[a-z-]+:)", "");

    assertThat(all).contains("\n      admin: [hpc-admins]");
    assertAccepted(all);
  }

  @Test
  void theReplicasFileIsAccepted() throws Exception {
    assertAccepted(read("replicas/jobverdict.yaml"));
  }

  private String read(String name) throws Exception {
    Path secret = Files.writeString(dir.resolve("secret"), "no address");
    return Files.readString(Run.ROOT.resolve("deploy").resolve(name))
        .replaceAll("-file: .*", "-file: " + secret);
  }

  /** serve stops at the database's URL, so it has passed the settings and reached no host. */
  private void assertAccepted(String settings) throws Exception {
    Path file = Files.writeString(dir.resolve("site.yaml"), settings);
    try (ServeProcess serve = ServeProcess.start(dir, Map.of(), "--config", file)) {
      assertThat(serve.exitStatus()).isEqualTo(2);
      assertThat(serve.err()).contains("must look like postgresql://");
    }
  }
}
