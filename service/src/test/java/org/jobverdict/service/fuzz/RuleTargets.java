package org.jobverdict.service.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.NodeDown;
import org.jobverdict.facts.json.JobJson;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.facts.node.ServiceState;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.rules.InvalidRulesException;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.RuleTestEdits;
import org.jobverdict.rules.RuleTestResult;
import org.jobverdict.rules.RuleTests;
import org.jobverdict.rules.change.Difference;
import org.jobverdict.rules.change.Merge;
import org.jobverdict.rules.forms.RuleForms;
import org.jobverdict.rules.verdict.Verdict;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The rule guard, and the readers of advice, rule tests and forms. */
final class RuleTargets {
  private static final Instant START = Instant.parse("2026-03-02T10:00:00Z");
  private static final Instant END = START.plusSeconds(3600);
  private static final Circumstances TROUBLE =
      new Circumstances(
          true,
          List.of(
              new Incident(
                  1, "power-limit", "emergency", "critical", "t", START, null, 1, 1, true, true)),
          List.of(new NodeDown("n1", 5, false, null)));
  private static final ClusterHistory HISTORY =
      new ClusterHistory(
          "c",
          Map.of("cpu", List.of("n1", "n2")),
          List.of(
              new Outage("n1", START, END, END, false, true, "fan"),
              new Outage("n2", START, null, END, false, true, null)),
          List.of(new JobEnding("1", "u", "cpu", List.of("n1"), START, "FAILED", false)),
          List.of(),
          List.of(new ServiceState("lustre", "critical", null, START, END)),
          List.of());
  private static final List<JobRecord> JOBS = new ArrayList<>();
  private static final RuleFiles FILES;
  private static final RuleSet RULES;

  static {
    try {
      for (String line : Files.readAllLines(Targets.INPUTS.resolve("json-lines/sample.jsonl"))) {
        JOBS.add(JobJson.read(JsonBody.of(line.getBytes(UTF_8)), ReadOptions.in(ZoneOffset.UTC)));
      }
      Map<String, String> texts = new TreeMap<>();
      for (String name : List.of("sample-conclusion.drl", "sample-cluster.drl")) {
        Path file = Targets.INPUTS.resolve("rules").resolve(name);
        texts.put(name, Files.readString(file));
      }
      FILES = RuleFiles.of(texts);
      RULES = RuleSet.compile(FILES);
    } catch (IOException | InvalidRulesException e) {
      throw new IllegalStateException(e);
    }
  }

  private RuleTargets() {}

  /** What the guard accepts judges, explains, suggests, and can be shown as forms and changes. */
  static boolean rules(byte[] input) throws InvalidRulesException {
    RuleFiles files = RuleFiles.of(Map.of("sample-conclusion.drl", new String(input, UTF_8)));
    RuleSet rules = RuleSet.compile(files);
    use(rules);
    rules.suggest(HISTORY);
    RuleForms forms = RuleForms.of(files, rules);
    forms.names().forEach(forms::get);
    Difference.between(FILES, RULES, files, rules);
    Merge.of(FILES, files, with("sample-conclusion.drl", "// changed\n"));
    return true;
  }

  static boolean advice(byte[] input) {
    String text = new String(input, UTF_8).replace("\"", "'").replace("\n", "\" + \"");
    String rule = "rule \"r\" @advice(\"" + text + "\") when Job() then verdict.conclude(); end";
    try {
      RuleSet rules = RuleSet.compile(RuleFiles.of(Map.of("r.drl", rule)));
      JOBS.forEach(
          job ->
              assertThat(rules.judge(job, TROUBLE).missing()).doesNotContain(Verdict.RULE_ERROR));
      return true;
    } catch (InvalidRulesException refusal) {
      return false;
    }
  }

  /** Runs a test file, takes its new results, and adds a case to it. */
  static boolean tests(byte[] input) {
    String text = new String(input, UTF_8);
    String rule = text.startsWith("history") ? "outages" : "idle";
    RuleFiles files = with(rule + ".test.yaml", text);
    List<RuleTestResult> results = RuleTests.run(files, RULES);
    try {
      RuleTestEdits edits = new RuleTestEdits(files, RULES);
      List<RuleTestResult> accepted = RuleTests.run(edits.accept(), RULES);
      assertThat(accepted).hasSameSizeAs(results);
      assertThat(passed(accepted)).isGreaterThanOrEqualTo(passed(results));
      RuleFiles added = edits.add(JOBS.get(0), Circumstances.NONE, "idle", null, "added");
      assertThat(passed(RuleTests.run(added, RULES))).isGreaterThanOrEqualTo(passed(results));
      return passed(accepted) == results.size();
    } catch (RuleTestEdits.Refused refusal) {
      return false;
    }
  }

  /** The body's own key "edit" is a method and a rule's name. The result must compile. */
  static boolean form(byte[] input) throws InvalidRulesException {
    JsonNode body = JsonBody.of(input);
    String[] edit = body.path("edit").asString("").split(" ", 2);
    if (edit.length < 2 || !(body instanceof ObjectNode object)) {
      return false;
    }
    object.remove("edit");
    RuleForms forms = RuleForms.of(FILES, RULES);
    RuleFiles edited =
        switch (forms.names().contains(edit[1]) ? edit[0] : "put") {
          case "patch" -> forms.patch(edit[1], body);
          case "override" -> forms.override(edit[1], body);
          case "delete" -> forms.delete(edit[1]);
          default -> forms.put(edit[1], body);
        };
    if (!edit[0].equals("delete")) {
      use(RuleSet.compile(edited));
    }
    return true;
  }

  private static void use(RuleSet rules) {
    for (JobRecord job : JOBS) {
      // Dividing by zero and the like give no value, so nothing but the firing limit is an error.
      assertThat(Judged.written(rules.judge(job, TROUBLE)).missing())
          .doesNotContain(Verdict.RULE_ERROR);
    }
    Judged.explain(rules, JOBS.get(0), TROUBLE);
  }

  private static long passed(List<RuleTestResult> results) {
    return results.stream().filter(result -> result.failures().isEmpty()).count();
  }

  private static RuleFiles with(String file, String text) {
    Map<String, String> texts = new TreeMap<>(FILES.files());
    texts.put(file, text);
    return RuleFiles.of(texts);
  }
}
