package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.cli.terminal.Surroundings;
import org.jobverdict.rules.RuleFiles;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Two administrators' folders and one real service. */
class PullAndPushTest {
  @TempDir static Path home;
  private static ServeProcess service;

  @TempDir Path dir;
  private Path ours;
  private Path theirs;

  @BeforeAll
  static void serve() throws IOException {
    service = ServeProcess.start(home, Map.of());
  }

  @AfterAll
  static void stop() throws Exception {
    service.close();
  }

  @BeforeEach
  void pullTwice() throws IOException {
    ours = dir.resolve("our rules");
    theirs = dir.resolve("theirs");
    assertThat(rules("pull", ours).status()).isZero();
    assertThat(rules("pull", theirs).status()).isZero();
  }

  @Test
  void anEditGoesRoundFromOneFolderToTheOther() throws Exception {
    assertThat(RuleFiles.read(ours).files()).containsAllEntriesOf(RuleFiles.builtIn().rules());
    assertThat(rules("push", ours).out()).startsWith("Nothing to push");
    String before = active().get("version").asString();
    Files.writeString(
        ours.resolve("round.drl"), tag("round", "Metric(name == 'cpus') // größer\n"));
    Files.delete(ours.resolve("tags/failed.test.yaml"));
    Files.writeString(theirs.resolve("README.md"), "kept");

    Run draft = rules("push", ours, "-m", "Try it");
    assertThat(draft.status()).as(draft.err()).isZero();
    assertThat(draft.out()).contains("1 file sent, 1 deleted.", " 0 failed");
    assertThat(draft.err()).contains("warning: " + ours + "/round.drl:1:", "Did you mean \"cpu\"?");
    assertThat(active().get("version").asString()).isEqualTo(before);

    assertThat(rules("push", ours, "-m", "Do it", "--publish").out()).contains("Published version");
    assertThat(active().get("message").asString()).isEqualTo("Do it");
    assertThat(rules("pull", theirs).out()).contains("1 file written, 1 removed.");
    assertThat(RuleFiles.read(theirs)).isEqualTo(RuleFiles.read(ours));
    assertThat(theirs.resolve(".jobverdict-base"))
        .hasSameTextualContentAs(ours.resolve(".jobverdict-base"));
    assertThat(theirs.resolve("README.md")).hasContent("kept");
  }

  @Test
  void neitherSideOverwritesTheOthersEdit() throws Exception {
    Files.writeString(ours.resolve("ours.drl"), tag("ours", "Job()"));
    Files.writeString(theirs.resolve("theirs.drl"), tag("theirs", "Job()"));
    assertThat(rules("push", theirs, "--publish").status()).isZero();

    Run push = rules("push", ours, "--publish");
    Run pull = rules("pull", ours);

    assertThat(push.status()).isEqualTo(2);
    assertThat(push.err()).contains("has other rules. Nothing was sent.");
    assertThat(active().get("files").propertyNames())
        .contains("theirs.drl")
        .doesNotContain("ours.drl");
    assertThat(pull.status()).isEqualTo(2);
    assertThat(pull.err()).contains("/ours.drl: this edit", "--force").doesNotContain("theirs.drl");
    assertThat(ours.resolve("ours.drl")).exists();
    assertThat(rules("pull", ours, "--force").status()).isZero();
    assertThat(RuleFiles.read(ours)).isEqualTo(RuleFiles.read(theirs));
  }

  @Test
  void aBrokenRuleOrAFailingTestIsNamedAndNotPublished() throws Exception {
    JsonNode before = active();
    Files.writeString(ours.resolve("x.drl"), tag("x", "\nJob(coers > 1)"));
    Run broken = rules("push", ours, "--publish");
    Files.writeString(ours.resolve("x.drl"), tag("x", "Job(cores > 1)"));
    Files.writeString(ours.resolve("x.test.yaml"), "cases:\n  - {name: hit, matches: true}\n");
    Run failing = rules("push", ours, "--publish");

    assertThat(broken.status()).isEqualTo(2);
    assertThat(broken.err()).contains(ours + "/x.drl:2: ", "Did you mean \"cores\"?");
    assertThat(failing.status()).isEqualTo(1);
    assertThat(failing.out()).contains(ours + "/x.test.yaml:2: hit", " 1 failed");
    assertThat(failing.err()).contains("was not published");
    assertThat(active()).isEqualTo(before);
  }

  @Test
  void aFolderWithoutARecordIsPushedOntoTheActiveVersionAndIsNotPulledOver() throws Exception {
    Files.delete(ours.resolve(".jobverdict-base"));
    Files.writeString(ours.resolve("first.drl"), tag("first", "Job()"));

    assertThat(rules("pull", ours).err()).contains("first.drl: this edit");
    assertThat(rules("push", ours, "--publish").status()).isZero();
    assertThat(ours.resolve(".jobverdict-base"))
        .content()
        .startsWith("version " + active().get("version").asString() + " ");
  }

  @Test
  void aFolderThatWasNeverPulledCannotPublishDeletions() throws Exception {
    Path lone = Files.createDirectory(dir.resolve("lone"));
    Files.writeString(lone.resolve("only.drl"), tag("only", "Job()"));
    String before = active().get("version").asString();

    assertThat(rules("push", lone, "--publish").err()).contains("never pulled");
    assertThat(active().get("version").asString()).isEqualTo(before);
  }

  @Test
  void pullWritesThroughNoLink() throws IOException {
    Path outside = Files.createDirectory(dir.resolve("outside"));
    Path folder = Files.createDirectory(dir.resolve("linked"));
    Files.createSymbolicLink(folder.resolve("tags"), outside);

    assertThat(rules("pull", folder, "--force").err()).contains("tags: this is a link");
    assertThat(outside).isEmptyDirectory();
    assertThat(folder.resolve("settings.drl")).doesNotExist();
  }

  @Test
  void aWrongTokenOrAddressGetsOneSentence() throws IOException {
    Map<String, String> wrong = Map.of("JOBVERDICT_TOKEN", "hunter2");
    Run refused = in(wrong, "rules", "pull", ours, "--url", service.url() + "/");

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err())
        .contains("401", "JOBVERDICT_TOKEN")
        .doesNotContain("hunter2")
        .hasLineCount(1);
    assertThat(in(wrong, "rules", "push", ours).err()).contains("--url or JOBVERDICT_URL");
    assertThat(Run.of("rules", "push", ours, "--url", service.url()).err())
        .contains("Set JOBVERDICT_TOKEN");
  }

  private static String tag(String name, String when) {
    return "rule \"" + name + "\" when " + when + " then verdict.tag(); end\n";
  }

  private static JsonNode active() throws Exception {
    return JsonMapper.shared().readTree(service.get("/api/v1/rule-sets/active").body());
  }

  private static Run rules(Object... args) throws IOException {
    return in(
        Map.of("JOBVERDICT_URL", service.url(), "JOBVERDICT_TOKEN", ServeProcess.TOKEN),
        Stream.concat(Stream.of("rules"), Stream.of(args)).toArray());
  }

  private static Run in(Map<String, String> variables, Object... args) {
    return Run.in(new Surroundings(variables, false, false, "jobverdict"), "", args);
  }
}
