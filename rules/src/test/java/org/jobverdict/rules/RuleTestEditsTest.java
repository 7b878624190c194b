package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jobverdict.rules.Fixtures.job;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.read.JobReader;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.Timeline;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RuleTestEditsTest {
  private static final RuleFiles BUILT_IN = RuleFiles.builtIn();
  private static final RuleSet CATALOGUE = Fixtures.compile(BUILT_IN);
  private static final String LOW =
      Fixtures.indicator(
              "low", "@bound('lower') @high(50)", "Metric(name == 'cpu', $v : avg)", "$v")
          + Fixtures.problem("idle", "@advice('Use # {cores}.')", "Indicator(id == 'low')")
          + Fixtures.tag("busy", "not Indicator(id == 'low')");

  @Test
  void aJobAsACaseGetsTheVerdictThatTheJobGot() throws Exception {
    List<JobRecord> jobs = new ArrayList<>();
    for (String file :
        List.of("demo.psv", "demo.jsonl", "captures/sacct-fields-unit-separator.txt")) {
      JobReader reader = new JobReader(ReadOptions.in(ZoneOffset.UTC), problem -> {});
      try (InputStream in = Files.newInputStream(Path.of("../sample-data", file))) {
        reader.read(file, in);
      }
      for (int id = 0; id < reader.table().size(); id++) {
        jobs.addAll(reader.table().runs(id));
      }
    }
    assertThat(jobs).hasSizeGreaterThan(300);
    for (JobRecord made : new Seeded(4).jobs(400)) {
      // As every reader leaves it.
      JobRecord.Builder job = made.toBuilder();
      job.memoryBytes = Long.valueOf(0).equals(job.memoryBytes) ? null : job.memoryBytes;
      Timeline.settle(job, made.neverStarted());
      if (job.nodeCount == null && !job.allocation.isEmpty()) {
        job.nodeCount = job.allocation.size();
      }
      jobs.add(job.build());
    }
    RuleTestEdits edits = new RuleTestEdits(BUILT_IN, CATALOGUE);
    Random random = new Random(4);
    List<Rule> rules = CATALOGUE.rules().stream().filter(rule -> !rule.ofCluster()).toList();
    for (JobRecord job : jobs) {
      Circumstances known =
          random.nextInt(5) == 0 ? Circumstances.NONE.withAcceptedDispute() : Circumstances.NONE;
      String rule = rules.get(random.nextInt(rules.size())).name();

      Map<String, String> changed = new TreeMap<>(edits.add(job, known, rule, null, "new").tests());
      changed.entrySet().removeAll(BUILT_IN.tests().entrySet());
      List<TestFile.Case> cases = TestFile.read(changed.values().iterator().next());
      TestJob read = TestJob.read(cases.get(cases.size() - 1).job());

      assertThat(withoutFacts(CATALOGUE.judge(read.record(), read.circumstances())))
          .isEqualTo(withoutFacts(CATALOGUE.judge(job, known)));
      assertThat(read.record().user()).isNull();
      assertThat(RuleTests.run(RuleFiles.of(changed), CATALOGUE)).allMatch(RuleTestResult::passed);
    }
  }

  @Test
  void personalTextStaysOnlyWhereTheVerdictNeedsIt() {
    String own =
        Fixtures.tag("own", "Job(account == 'lab', attribute('a') == 'x', mentions('gmx'))");
    JobRecord job =
        job(
            "user: ann, account: lab, name: secret, script: 'cd /home/ann; GMX mdrun', cores: 8,"
                + " attributes: {a: x, b: y}, metrics: {cpu: 10}");

    assertThat(edits(LOW + own, Map.of()).add(job, Circumstances.NONE, null, null, "it").tests())
        .isEqualTo(
            Map.of(
                "site/idle.test.yaml",
                """
                cases:
                  - name: it
                    job: {cluster: default, id: '1', account: lab, state: COMPLETED, \
                elapsedSeconds: 3600, cores: 8, metrics: {cpu: 10}, attributes: {a: x}, script: gmx}
                    matches: true
                    outcome: inefficient
                    conclusion: idle
                """));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "job: {cores: 1, gpus: 4} # one 😀\ncases:\n  - matches: false # two\n  # three\n# four",
        "cases:\n- matches: false # one\n\n# two\njob:\n  disputeAccepted: true\n  gpus: 1\n",
        "\uFEFF---\r\ncases: # one\r\n    -   matches: false\r\n...\r\n",
        "{cases: [{matches: false}, ], job: {gpus: 1}} # one",
        "cases:\n  - matches: false\n    name: |\n      text\n      # text\n  # one\n"
      })
  void aCaseIsAddedToAnyLayoutAndNothingElseChanges(String before) {
    String name = "a: \"b\" #c\n\u001b\u0085 😀, [d]";
    RuleFiles after =
        edits(LOW, Map.of("elsewhere/low.test.yaml", before))
            .add(job("cores: 8, metrics: {cpu: 10}"), Circumstances.NONE, "low", null, name);

    assertThat(after.tests()).containsOnlyKeys("elsewhere/low.test.yaml");
    assertThat(after.tests().get("elsewhere/low.test.yaml").chars().boxed().toList())
        .containsSubsequence(before.chars().boxed().toList());
    assertThat(run(after)).hasSize(2).allMatch(RuleTestResult::passed);
    assertThat(run(after).get(1).name()).isEqualTo(name);
  }

  @Test
  void aCaseMayExpectWhatTheRuleDoesNotYetDo() {
    RuleFiles after =
        edits(LOW, Map.of()).add(job("metrics: {cpu: 1}"), Circumstances.NONE, null, false, "it");

    assertThat(run(after).get(0).failures())
        .containsExactly("expected no match, but the rule matched.");
  }

  @Test
  void anOverrideThatStandsInGetsTheCase() {
    String local = Fixtures.problem("local", "@overrides('idle')", "Job(cores == 2)");

    assertThat(
            edits(LOW + local, Map.of())
                .add(job("cores: 2"), Circumstances.NONE, "idle", false, "it")
                .tests())
        .containsOnlyKeys("site/local.test.yaml");
  }

  @Test
  void whatCannotBeAddedIsExplained() {
    RuleTestEdits edits = edits(LOW, Map.of("low.test.yaml", "\ncasse: []"));
    JobRecord busy = job("metrics: {cpu: 99}");

    assertThatThrownBy(() -> edits.add(busy, Circumstances.NONE, null, null, "it"))
        .hasMessageContaining("The job is efficient");
    assertThatThrownBy(() -> edits.add(busy, Circumstances.NONE, "lwo", null, "it"))
        .hasMessageContaining("There is no rule \"lwo\"");
    assertThatThrownBy(() -> edits.add(busy, Circumstances.NONE, "low", null, "it"))
        .hasMessageStartingWith("low.test.yaml:2: unknown key");
  }

  @Test
  void acceptingRewritesWhatFailsAndKeepsComments() {
    String low =
        """
        # top 😀
        cases:
          - job: {metrics: {cpu: 25}}
            level: 0.583 # was 35/60
          - level: 0.1
            job: {metrics: {cpu: 55}}
            found:
              - low # gone
              - deleted
            # below
          - {job: {metrics: {cpu: 55}}, level: 0.1, matches: true, conclusion: idle}
          - {job: {metrics: {cpu: 55}}, matches: false, notFound: [busy, idle]} # moves
        """;
    String idle =
        """
        job: {cores: 2, metrics: {cpu: 1}}
        cases:
          - advice: > # folded
              Old # text.

          - adviceHas: [Old]
            mtaches: true
        """;

    RuleFiles after = edits(LOW, Map.of("low.test.yaml", low, "idle.test.yaml", idle)).accept();

    assertThat(after.tests().get("low.test.yaml"))
        .isEqualTo(
            """
            # top 😀
            cases:
              - job: {metrics: {cpu: 25}}
                level: 0.5 # was 35/60
              - notFound: [low]
                matches: false
                job: {metrics: {cpu: 55}}
                # gone
                # below
              - {job: {metrics: {cpu: 55}}, matches: false, conclusion: null}
              - {job: {metrics: {cpu: 55}}, matches: false, found: [busy], notFound: [idle]} # moves
            """);
    assertThat(after.tests().get("idle.test.yaml"))
        .contains(
            "  - # folded\n    advice: 'Use # 2 cores.'\n\n  - adviceHas: ['Use # 2 cores.']");
    assertThat(run(after))
        .filteredOn(result -> !result.passed())
        .singleElement()
        .asString()
        .contains("unknown key \"mtaches\"");
  }

  @Test
  void acceptingMendsTheCataloguesTestsAfterAnyNewThresholds() {
    Random random = new Random(4);
    for (int round = 0; round < 3; round++) {
      Map<String, String> texts = new TreeMap<>(BUILT_IN.files());
      texts.replaceAll(
          (file, text) ->
              text.replaceAll("@high[(]\\d\\d[)]", "@high(" + (1 + random.nextInt(99)) + ")"));
      RuleFiles files = RuleFiles.of(texts);
      assertThat(run(files)).anyMatch(result -> !result.passed());

      RuleFiles after = new RuleTestEdits(files, Fixtures.compile(files)).accept();

      assertThat(run(after)).hasSameSizeAs(run(files)).allMatch(RuleTestResult::passed);
    }
  }

  @Test
  void theCaseOfAnAcceptedDisputeIsNeverReversed() {
    Map<String, String> tests =
        Map.of("r.test.yaml", "cases: [{job: {disputeAccepted: true}, matches: false}]");

    assertThat(edits("rule \"r\" when Job() then verdict.conclude(); end", tests).accept().tests())
        .isEqualTo(tests);
  }

  @Test
  void theFailureOfARuleIsNeverAccepted() {
    Map<String, String> tests =
        Map.of("r.test.yaml", "cases: [{job: {cores: 0, gpus: 0}, matches: true, missing: []}]");
    String rule = Fixtures.indicator("r", "@bound('upper')", "$j : Job()", "1 / $j.gpus");

    assertThat(edits(rule, tests).accept().tests()).isEqualTo(tests);
  }

  private static RuleTestEdits edits(String rules, Map<String, String> tests) {
    Map<String, String> texts = new TreeMap<>(tests);
    texts.put("site/rules.drl", rules);
    RuleFiles files = RuleFiles.of(texts);
    return new RuleTestEdits(files, Fixtures.compile(files));
  }

  private static List<RuleTestResult> run(RuleFiles files) {
    return RuleTests.run(files, Fixtures.compile(files));
  }

  private static String withoutFacts(Verdict verdict) {
    return verdict.toString().replace(verdict.facts().toString(), "");
  }
}
