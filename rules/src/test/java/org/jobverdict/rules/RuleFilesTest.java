package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuleFilesTest {
  @TempDir Path dir;

  @Test
  void theBuiltInRulesAreTheCatalogueAndSurviveBeingWrittenOut() throws Exception {
    RuleFiles.builtIn().writeTo(dir.resolve("new"));

    assertThat(RuleFiles.read(dir.resolve("new"))).isEqualTo(RuleFiles.read(Path.of("catalogue")));
  }

  @Test
  void theBuiltInRulesAreFoundInAJar() throws Exception {
    Path jar = Files.createDirectory(dir.resolve("a b")).resolve("rules.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", "target/classes", ".");

    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      Class<?> type = loader.loadClass(RuleFiles.class.getName());
      Object files = type.getMethod("files").invoke(type.getMethod("builtIn").invoke(null));
      assertThat(files).isEqualTo(RuleFiles.builtIn().files());
    }
  }

  @Test
  void nothingIsWrittenOverAFileOrOutsideTheFolder() throws IOException {
    Files.writeString(dir.resolve("b.drl"), "mine");

    assertThatThrownBy(() -> RuleFiles.of(Map.of("a.drl", "", "b.drl", "")).writeTo(dir))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThatThrownBy(() -> RuleFiles.of(Map.of("../a.drl", "")).writeTo(dir.resolve("sub")))
        .hasMessageContaining("outside");
    assertThat(dir.resolve("a.drl")).doesNotExist();
    assertThat(dir.resolve("b.drl")).hasContent("mine");
  }

  @Test
  void hiddenAndOtherFilesAreLeftOut() throws Exception {
    RuleFiles.of(Map.of("x/a.drl", "1", "x/._a.drl", "", ".git/b.drl", "", "a.drl~", ""))
        .writeTo(dir);

    assertThat(RuleFiles.read(dir).files()).containsOnlyKeys("x/a.drl");
  }

  @Test
  void whatCannotBeReadIsNamed() throws IOException {
    Files.write(dir.resolve("latin.drl"), new byte[] {(byte) 0xe9});
    Files.write(dir.resolve("large.drl"), new byte[300_000]);

    assertThatThrownBy(() -> RuleFiles.read(dir))
        .hasMessage(
            "large.drl: the file is larger than 256 KiB. Split it.\n"
                + "latin.drl: this is not UTF-8 text. Save it as UTF-8.");
    assertThatThrownBy(() -> RuleFiles.read(dir.resolve("none")))
        .isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void theVersionFollowsTheRulesAndNotTheirTests() {
    String rule = Fixtures.tag("a", "Job()");
    String version = Fixtures.compile(rule).version();

    assertThat(Fixtures.compile(RuleFiles.of(Map.of("b.drl", rule, "a.test.yaml", ""))).version())
        .isEqualTo(version);
    assertThat(Fixtures.compile(Fixtures.tag("b", "Job()")).version()).isNotEqualTo(version);
  }
}
