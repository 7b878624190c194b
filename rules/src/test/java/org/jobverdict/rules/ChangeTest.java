package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.jobverdict.rules.Fixtures.indicator;
import static org.jobverdict.rules.Fixtures.problem;
import static org.jobverdict.rules.Fixtures.tag;

import java.util.List;
import java.util.Map;
import org.jobverdict.rules.change.Difference;
import org.jobverdict.rules.change.Difference.FileChange;
import org.jobverdict.rules.change.Difference.RuleChange;
import org.jobverdict.rules.change.Merge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeTest {
  @Test
  void filesDifferByUnifiedDiffsEvenIfTheyDoNotCompile() {
    RuleFiles before = RuleFiles.of(Map.of("a", "1\n2\n", "b", "gone", "same", "x"));
    RuleFiles after = RuleFiles.of(Map.of("a", "1\nzwölf\n", "c", "new\n", "same", "x"));

    assertThat(Difference.between(before, null, after, null).files())
        .containsExactly(
            new FileChange("a", "changed", "--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n 1\n-2\n+zwölf\n"),
            new FileChange(
                "b",
                "removed",
                "--- a/b\n+++ /dev/null\n@@ -1 +0,0 @@\n-gone\n\\ No newline at end of file\n"),
            new FileChange("c", "added", "--- /dev/null\n+++ b/c\n@@ -0,0 +1 @@\n+new\n"));
  }

  @Test
  void rulesDifferByMeaningNotByLayout() {
    RuleFiles before =
        site(
            tag("gone", "Job()"),
            tag("same", "Job(cores>1)"),
            indicator("low", "@bound('lower') @high(60)", "Metric($v : avg)", "$v"),
            problem("idle", "@priority(5) @advice('a')", "Job(cores > 1)"));
    RuleFiles after =
        site(
            "rule 'settings' @minimumRunSeconds(90) when then end\n",
            tag("new", "Job()"),
            tag("same", "// Why.\n Job( cores > 1.0 )"),
            indicator("low", "@bound('lower') @high(50.5)", "Metric($v : avg)", "$v"),
            problem("idle", "@priority(5) @advice('b') @disabled(true)", "Job(cores > 2)"));

    assertThat(
            Difference.between(before, Fixtures.compile(before), after, Fixtures.compile(after))
                .rules())
        .containsExactly(
            new RuleChange("gone", "tag", "removed", List.of()),
            new RuleChange(
                "idle",
                "conclusion",
                "changed",
                List.of("disabled: false -> true", "advice", "conditions")),
            new RuleChange("low", "indicator", "changed", List.of("high: 60 -> 50.5")),
            new RuleChange("new", "tag", "added", List.of()),
            new RuleChange(
                "settings", "settings", "changed", List.of("minimumRunSeconds: 60 -> 90")));
  }

  @Test
  void changesToDifferentLinesAndFilesAreAllKept() {
    Merge merge =
        Merge.of(
            RuleFiles.of(Map.of("a", "1\r\n2\r\n3", "ourGone", "x", "theirGone", "x", "b", "x")),
            RuleFiles.of(Map.of("a", "ü\r\n2\r\n3", "theirGone", "x", "our", "o", "b", "y")),
            RuleFiles.of(Map.of("a", "1\r\n2\r\nthree", "ourGone", "x", "their", "t", "b", "y")));

    assertThat(merge.conflicts()).isEmpty();
    assertThat(merge.files().files())
        .isEqualTo(Map.of("a", "ü\r\n2\r\nthree", "our", "o", "their", "t", "b", "y"));
  }

  @Test
  void aFileInConflictStaysOursAndIsListed() {
    RuleFiles ours = RuleFiles.of(Map.of("line", "o\n2\n3\n", "kept", "o", "both", "o"));
    Merge merge =
        Merge.of(
            RuleFiles.of(Map.of("line", "1\n2\n3\n", "kept", "x", "deleted", "x")),
            ours,
            RuleFiles.of(Map.of("line", "t\n2\nt\n", "deleted", "t", "both", "t")));

    assertThat(merge).isEqualTo(new Merge(ours, List.of("both", "deleted", "kept", "line")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "a.txt",
        "/a.drl",
        "../a.drl",
        "a/../b.drl",
        "a//b.drl",
        ".git/a.drl",
        ".drl",
        "a\\b.drl",
        "c:a.drl",
        "a\n.drl",
        "a.drl/b.drl",
        "a.drl/"
      })
  void anUnsafeNameIsRefused(String name) {
    assertThatIllegalArgumentException().isThrownBy(() -> RuleFiles.checkName(name));
  }

  @Test
  void theNamesOfRulesMakeSafeNamesOfFiles() {
    assertThat(RuleFiles.builtIn().files().keySet()).isNotEmpty().allSatisfy(RuleFiles::checkName);
    assertThat(List.of("my site/_a b..test.yaml")).allSatisfy(RuleFiles::checkName);
  }

  private static RuleFiles site(String... rules) {
    return RuleFiles.of(Map.of(Fixtures.FILE, String.join("", rules)));
  }
}
