package org.jobverdict.service.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the guide's examples in one shell. The test's service stands in for its first step. */
class RuleGuideTest {
  private static final Path CHECKOUT = Path.of("..");
  private static final Pattern EXAMPLE =
      Pattern.compile("```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", Pattern.DOTALL);
  private static final String SEPARATOR = "-- next example --";

  private record Example(String commands, String answer) {}

  @Test
  void theExamplesAnswerWhatTheGuideSays(@TempDir Path scratch) throws Exception {
    require("bash");
    require("curl");
    List<Example> examples = examples();
    assertThat(examples).hasSizeGreaterThan(8);
    StringBuilder script = new StringBuilder("set -eu\n");
    examples.forEach(
        example -> script.append(example.commands()).append("echo '" + SEPARATOR + "'\n"));

    List<String> outputs = List.of(run(script.toString(), scratch).split(SEPARATOR + "\n", -1));

    assertThat(outputs).hasSize(examples.size() + 1);
    for (int i = 0; i < examples.size(); i++) {
      Example example = examples.get(i);
      String[] fragments =
          Arrays.stream(example.answer().split("[…\n]"))
              .filter(fragment -> !fragment.isEmpty())
              .toArray(String[]::new);
      if (fragments.length == 0) {
        assertThat(outputs.get(i)).as(example.commands()).isEmpty();
      } else {
        assertThat(outputs.get(i)).as(example.commands()).containsSubsequence(fragments);
      }
    }
  }

  private static List<Example> examples() throws IOException {
    String guide = Files.readString(CHECKOUT.resolve("docs/rule-guide.md"));
    List<Example> examples = new ArrayList<>();
    Matcher found = EXAMPLE.matcher(guide.substring(guide.indexOf("\n## 2. ")));
    while (found.find()) {
      examples.add(new Example(found.group(1), found.group(2) == null ? "" : found.group(2)));
    }
    return examples;
  }

  private static String run(String script, Path scratch) throws Exception {
    Path file = Files.writeString(scratch.resolve("guide.sh"), script);
    Path output = scratch.resolve("output");
    try (TestService service = TestService.start()) {
      ProcessBuilder bash =
          new ProcessBuilder("bash", file.toString())
              .directory(CHECKOUT.toFile())
              .redirectErrorStream(true)
              .redirectOutput(output.toFile());
      // No proxy or .curlrc of whoever runs the test may take part.
      bash.environment().keySet().retainAll(List.of("PATH"));
      bash.environment()
          .putAll(
              Map.of(
                  "URL", service.url(),
                  "TOKEN", service.adminToken(),
                  "HOME", scratch.toString(),
                  "TMPDIR", scratch.toString()));
      Process process = bash.start();
      try {
        assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("the examples end").isTrue();
      } finally {
        process.destroyForcibly();
      }
      assertThat(process.exitValue()).as(Files.readString(output)).isZero();
      return Files.readString(output);
    }
  }

  private static void require(String program) {
    boolean found =
        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    if ("true".equals(System.getenv("CI"))) {
      assertThat(found).as(program + " is on the PATH").isTrue();
    }
    assumeTrue(found, program + " is not on the PATH");
  }
}
