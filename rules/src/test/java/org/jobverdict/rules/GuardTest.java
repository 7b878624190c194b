package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobFacts;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kie.api.io.ResourceType;
import org.kie.api.runtime.KieSession;
import org.kie.internal.utils.KieHelper;

/** Each refused text leaves its mark if Drools builds it unchecked, so no mark means no run. */
public class GuardTest {
  private static final String MARKER = "jobverdict.test.ruleRan";
  private static final String PREAMBLE =
      """
      import org.jobverdict.facts.job.Job;
      import org.jobverdict.facts.job.Metric;
      global org.jobverdict.rules.GuardTest.Calls verdict;
      """;

  @TempDir Path folder;

  /** What the classic build needs behind the name verdict. */
  public static final class Calls {
    public void tag() {}

    public void indicate(double value) {}
  }

  static Stream<Arguments> refused() throws IOException {
    String all = Files.readString(Path.of("src/test/resources/refused-rules.txt"));
    return Arrays.stream(all.split("(?m)^== "))
        .skip(1)
        .map(entry -> Arguments.of((Object[]) entry.split(" [|] |\n", 3)));
  }

  @AfterEach
  void clearTheMarker() {
    System.clearProperty(MARKER);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("refused")
  void whatTheClassicBuildRunsIsRefusedUnrun(String name, int line, String template) {
    String text =
        template.replace("MARKER", MARKER).replace("SCRATCH", folder.resolve("ran").toString());

    assertThat(Fixtures.errors(text)).extracting(RuleError::line).contains(line);
    assertThat(marked()).isFalse();

    KieSession session =
        new KieHelper().addContent(PREAMBLE + text, ResourceType.DRL).build().newKieSession();
    JobFacts facts = JobFacts.of(Fixtures.job("name: n, metrics: {load: 1}"));
    session.setGlobal("verdict", new Calls());
    session.insert(facts.job());
    facts.metrics().forEach(session::insert);
    session.fireAllRules(10);
    session.dispose();
    assertThat(marked()).as(name).isTrue();
  }

  private boolean marked() {
    return System.getProperty(MARKER) != null || Files.exists(folder.resolve("ran"));
  }
}
