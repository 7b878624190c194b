package org.jobverdict.console.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.jobverdict.console.drafts.HistoryPages.Evaluation;
import org.jobverdict.console.frame.Api;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

class DraftsTest {
  private static final String SCRIPT = "<script>alert(1)</script>";
  private static final String EDITOR = "document.querySelector('.CodeMirror').CodeMirror";
  private static final String RULE =
      """
      // </textarea><script>alert(1)</script>
      rule "too-wide"
          @title("<script>alert(1)</script>") @priority(1)
          @advice("It had {cores}.")
      when
          Job(cluster == "drafted", core > 100)
      then
          verdict.conclude();
      end
      """;

  private final Site site = Site.shared();
  private final String before = active();

  @AfterEach
  void restoreTheRules() {
    site.api("POST", "/rule-sets/" + before + "/publish", "");
  }

  @Test
  void aRuleWithAMistakeIsMendedTriedPublishedAndRolledBack() {
    site.api("POST", "/clusters/drafted/imports", job("1", 128) + job("2", 8));
    Browser browser =
        Browser.asAdmin().open("/rules/active/edit").type("Path", "site/too-wide.drl");
    browser.driver().executeScript(EDITOR + ".setValue(arguments[0])", RULE);
    browser.type("Why", SCRIPT).submit("Save as a draft").check("editor-error");

    assertThat(browser.text()).contains("Nothing was saved", "site/too-wide.drl:6");
    assertThat(browser.one(".CodeMirror .remark").getText()).contains("Did you mean \"cores\"?");
    assertThat(browser.one(".cm-keyword").getText()).isEqualTo("rule");
    assertThat(browser.driver().executeScript("return " + EDITOR + ".getValue()")).isEqualTo(RULE);

    // The cursor is on the faulty line, so the keyboard alone mends it.
    WebElement keys = browser.driver().switchTo().activeElement();
    keys.sendKeys(Keys.END, Keys.BACK_SPACE.toString().repeat("e > 100)".length()));
    browser.until(
        "completions",
        () -> {
          keys.sendKeys(Keys.chord(Keys.CONTROL, Keys.SPACE));
          return browser.one(".CodeMirror-hint-active").getText().startsWith("cores");
        });
    keys.sendKeys(Keys.ENTER, " > 100)", Keys.TAB);
    assertThat(browser.driver().switchTo().activeElement()).isNotEqualTo(keys);
    offersWhatFitsAtTheCursor(browser);
    browser.type("Cluster", "drafted").type("Job id", "1").submit("Save and try").check("editor");
    assertThat(browser.text())
        .contains("Saved as draft", "too-wide matched", "Job 1 " + SCRIPT, "It had 128 cores.");

    browser.submit("Keep this result as a test").type("Cluster", "drafted").press("Backtest");
    browser.awaitText("1 of 2 jobs would change").check("review");
    assertThat(browser.text()).contains(SCRIPT, "too-wide.test.yaml", "none failed");
    assertThat(browser.one("[data-part=changes] tbody").getText())
        .contains("inefficient", "too-wide");

    browser.submit("Publish").awaitText("Judged again");
    assertThat(conclusion()).isEqualTo("too-wide");
    browser.type("From version", before).submit("Compare").check("history");
    assertThat(browser.one(".diff .added").getText()).contains(SCRIPT);

    browser.submit("Roll back to " + before).awaitText("Judged again");
    assertThat(active()).isEqualTo(before);
    assertThat(conclusion()).isNotEqualTo("too-wide");
    assertThat(browser.open("/rules/history?from=x&to=1").text())
        .contains("There is no version \"x\"");
  }

  @Test
  void anOvertakenDraftIsRebasedAndItsFailingTestsAreAccepted() {
    String draft =
        site.api("PATCH", "/rule-sets/active/rules/low-cpu", "{\"high\": 59}")
            .get("version")
            .asString();
    Browser browser = Browser.asAdmin().open("/rules/" + draft + "/review").check("review-failing");
    assertThat(browser.text())
        .contains("high: 60 → 59", "low-cpu.test.yaml:", "cannot be published");

    browser.submit("Accept the new results");
    String other = publishTag();
    assertThat(browser.submit("Publish").text()).contains("Nothing was published");
    assertThat(browser.submit("Rebase on version " + other).text())
        .contains("Changes to version " + other, "high: 60 → 59", "none failed");
    assertThat(active()).isEqualTo(other);

    browser.open("/rules/active/edit?file=other.drl").type("Path", "settings.drl");
    assertThat(browser.submit("Save as a draft").text()).contains("already; choose another name");
    browser
        .type("Path", "site/other.drl")
        .submit("Save as a draft")
        .width(390)
        .check("editor-phone");
    assertThat(browser.width(1360).submit("Delete the file").text())
        .contains("is without site/other.drl", "removed other");
  }

  @Test
  void aFileHasTheTestsOfItsRulesWhateverItIsCalled() {
    String rule = "rule \"%s\" when Job(cores > 9) then verdict.tag(); end\n";
    Map<String, String> files =
        Map.of(
            "indicators/low-cpu.test.yaml", "",
            "site/low-cpu.drl", rule.formatted("a") + rule.formatted("b"),
            "tests/b.test.yaml", "",
            "broken.drl", "rule \"c");
    Version version = new Version("2", "draft", "", Instant.EPOCH, "", null, null, "1", files);
    assertThat(Editor.tests(version, "site/low-cpu.drl")).containsExactly("tests/b.test.yaml");
    assertThat(Editor.tests(version, "tests/b.test.yaml")).isEmpty();
    assertThat(Editor.tests(version, "broken.drl")).isEmpty();
    Checks none = new Checks(List.of(), List.of(), null);
    assertThat(new Editor(version, "site/low-cpu.drl", none, false, null, null).partner())
        .isEqualTo("site/a.test.yaml");
    assertThat(new Editor(version, "tests/b.test.yaml", none, false, null, null).partner())
        .isEqualTo("site/low-cpu.drl");
  }

  @Test
  void aStoppedEvaluationDoesNotHideOneThatStillRuns() {
    Evaluation stopped = new Evaluation("3", null, "stopped", 1, 9, Instant.EPOCH, null);
    Evaluation running = new Evaluation("2", null, "running", 5, 9, Instant.EPOCH, null);
    Evaluation done = new Evaluation("1", null, "done", 9, 9, Instant.EPOCH, null);
    assertThat(Evaluation.shown(List.of(stopped, running, done))).isEqualTo(running);
    assertThat(Evaluation.shown(List.of(stopped, done))).isEqualTo(stopped);
  }

  @Test
  void linesOfADifferenceAreNumberedOnBothSides() {
    String diff =
        "--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n a\n--- b\n+c\n@@ -9 +9,2 @@\n d\n+e\n\\ No newline at end of file\n";

    assertThat(new Difference.FileChange("x", "changed", diff).lines())
        .containsExactly(
            new Difference.Line("same", 1, 1, "a"),
            new Difference.Line("removed", 2, null, "-- b"),
            new Difference.Line("added", null, 2, "c"),
            new Difference.Line("gap", null, null, "⋯"),
            new Difference.Line("same", 9, 9, "d"),
            new Difference.Line("added", null, 10, "e"));
  }

  private void offersWhatFitsAtTheCursor(Browser browser) {
    Map<String, List<String>> expected =
        Map.of(
            "when Ind", List.of("Indicator("),
            "when Tag(id in (\"a\", \"jupy", List.of("jupyter"),
            "when Metric(name == \"gpu-le", List.of("gpu-least"),
            "when Job(name == \")\", state != \"TIME", List.of("TIMEOUT"),
            "when $j : Job() Metric(avg > $j.gpus", List.of(),
            "when $j : Job() Metric(avg > $j.wai", List.of("waitSeconds"),
            "@advice(\"Use {suggestedM", List.of("suggestedMemory}"),
            "@pri", List.of("priority("),
            "then verdict.ex", List.of("excuse();"),
            "when // Ind", List.of());
    String script =
        """
        const [texts, words, done] = arguments;
        import('/assets/drafts/drl.js').then(({completion}) => done(Object.fromEntries(texts.map(text => {
          const doc = CodeMirror.Doc(text);
          doc.setCursor(0, text.length);
          return [text, completion(JSON.parse(words))(doc).list.map(each => each.text)];
        }))));
        """;
    String words = site.get("/rule-sets/active/vocabulary").toString();
    assertThat(browser.driver().executeAsyncScript(script, List.copyOf(expected.keySet()), words))
        .isEqualTo(expected);
  }

  private String publishTag() {
    Map<String, String> files =
        Map.of("other.drl", "rule \"other\" when Job(cores > 9999) then verdict.tag(); end");
    String body = Api.JSON.writeValueAsString(Map.of("base", "active", "put", files));
    String version = site.api("POST", "/rule-sets", body).get("version").asString();
    site.api("POST", "/rule-sets/" + version + "/publish", "");
    return version;
  }

  private String active() {
    return site.get("/rule-sets/active").get("version").asString();
  }

  private String conclusion() {
    return site.get("/clusters/drafted/jobs/1").get("conclusion").asString("");
  }

  private static String job(String id, int cores) {
    return """
        {"id": "%s", "name": "%s", "user": "u1", "state": "COMPLETED", "submit": "2026-03-02T10:00:00Z", \
        "start": "2026-03-02T10:00:00Z", "end": "2026-03-02T11:00:00Z", "cores": %d, "metrics": {"cpu": 95}}
        """
        .formatted(id, SCRIPT, cores);
  }
}
