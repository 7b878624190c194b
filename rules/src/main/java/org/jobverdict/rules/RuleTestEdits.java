package org.jobverdict.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.engine.Judge;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Changes the test files of a rule set, and leaves their comments and layout as they are. */
public final class RuleTestEdits {
  private final RuleFiles files;
  private final RuleSet rules;

  /** The edit cannot be made. The message is a sentence for the person who asked. */
  public static final class Refused extends RuntimeException {
    Refused(String sentence) {
      super(sentence);
    }
  }

  /** The rule set is the one compiled from the files. */
  public RuleTestEdits(RuleFiles files, RuleSet rules) {
    this.files = files;
    this.rules = rules;
  }

  /**
   * The files, with the job as a further case of one rule.
   *
   * @param ruleName null for the rule that gives the job's main conclusion
   * @param matches null to expect what the rules give now
   */
  public RuleFiles add(
      JobRecord record,
      Circumstances circumstances,
      @Nullable String ruleName,
      @Nullable Boolean matches,
      String name) {
    TestJob job = new TestJob(record, circumstances);
    Rule rule = rule(inForce(job, ruleName));
    if (rule.ofCluster()) {
      throw new Refused("\"" + rule.name() + "\" is a cluster rule, which one job cannot test.");
    }
    Judge judge = rules.judgeWith(rule);
    Map<String, @Nullable Object> body = new LinkedHashMap<>();
    body.put("name", name);
    Map<String, @Nullable Object> keys = new LinkedHashMap<>(CaseJob.of(job, rules, judge));
    body.put("job", keys);
    body.putAll(new Corrections(rule.name(), rule.id(), job.outline(judge)).fresh(matches));
    String file = fileOf(rule);
    String before = files.files().get(file);
    Map<String, String> after = new TreeMap<>(files.files());
    try {
      if (before == null) {
        after.put(file, TestText.of(body));
      } else {
        TestText text = new TestText(before);
        text.sharedKeys().forEach(key -> keys.putIfAbsent(key, null));
        after.put(file, text.with(body));
      }
    } catch (TestFile.Unreadable e) {
      throw refused(file, e);
    }
    return RuleFiles.of(after);
  }

  /**
   * The files, with each failing case expecting what the rules give now. A case that is malformed,
   * or on which a rule fails, goes on failing.
   */
  public RuleFiles accept() {
    Map<String, List<TestText.Change>> changes = new TreeMap<>();
    RuleTests.run(
        files,
        rules,
        RuleTests.TIME_LIMIT,
        (file, index, body, corrections) -> {
          Map<String, @Nullable Object> values = corrections.get();
          // Such a case records a ruling that the rules were wrong, which only a person may take
          // back.
          boolean ruling = body.at("/job/disputeAccepted").asBoolean(false);
          if (!values.isEmpty() && !ruling) {
            changes
                .computeIfAbsent(file, unused -> new ArrayList<>())
                .add(new TestText.Change(index, values));
          }
        });
    Map<String, String> after = new TreeMap<>(files.files());
    changes.forEach(
        (file, each) -> {
          try {
            after.put(file, new TestText(Objects.requireNonNull(after.get(file))).with(each));
          } catch (TestFile.Unreadable e) {
            throw refused(file, e);
          }
        });
    return RuleFiles.of(after);
  }

  /** Where an override stands in for the job, a case of the original would test nothing. */
  private String inForce(TestJob job, @Nullable String named) {
    Explanation explanation = job.outline(rules.judgeWith(null));
    String id = named == null ? conclusion(explanation.verdict()) : named;
    return explanation.rules().stream()
        .filter(each -> each.id().equals(id))
        .map(Explanation.RuleResult::name)
        .findAny()
        .orElse(id);
  }

  private static String conclusion(Verdict verdict) {
    if (verdict.conclusion() == null) {
      throw new Refused(
          "The job is "
              + verdict.outcome().word()
              + ", so it has no main conclusion. Name the rule to test.");
    }
    return verdict.conclusion().id();
  }

  private Rule rule(String name) {
    List<String> names = rules.rules().stream().map(Rule::name).toList();
    if (!names.contains(name)) {
      throw new Refused("There is no rule \"" + name + "\"." + Spelling.suggestion(name, names));
    }
    return rules.rules().get(names.indexOf(name));
  }

  /** Its test file, wherever that is; else a new one beside the rule. */
  private String fileOf(Rule rule) {
    String name = rule.name() + RuleFiles.TEST_SUFFIX;
    String beside = rule.file().substring(0, rule.file().lastIndexOf('/') + 1) + name;
    String file =
        files.files().containsKey(beside)
            ? beside
            : files.tests().keySet().stream()
                .filter(path -> ("/" + path).endsWith("/" + name))
                .findFirst()
                .orElse(beside);
    try {
      RuleFiles.checkName(file);
    } catch (IllegalArgumentException e) {
      throw new Refused(file + ": " + e.getMessage());
    }
    return file;
  }

  private static Refused refused(String file, TestFile.Unreadable cause) {
    return new Refused(
        new RuleError(file, cause.line, String.valueOf(cause.getMessage())).toString());
  }
}
