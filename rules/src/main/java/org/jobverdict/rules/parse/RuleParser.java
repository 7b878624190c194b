package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Constraint;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleBook;
import org.jspecify.annotations.Nullable;

/** Parses and checks a whole rule set, and reports every fault that it can find in one pass. */
public final class RuleParser {
  static final int MAX_RULES = 2000;
  static final int MAX_ERRORS = 200;

  private static final double DEFAULT_MINIMUM_RUN_SECONDS = 60;

  private final Faults errors;
  private final Faults warnings;
  private final SortedMap<String, Draft> drafts = new TreeMap<>();
  private final Effort effort = new Effort();
  private final Costs costs = new Costs();
  private int errorCount;

  /** Whether every file gave up its rules, so that a name which is not there is truly unknown. */
  private boolean complete = true;

  /** Ends the parsing of a set that is past a limit, which has been reported. */
  private static final class GaveUp extends RuntimeException {}

  private RuleParser(Faults errors, Faults warnings) {
    this.errors =
        (file, line, message) -> {
          if (++errorCount > MAX_ERRORS) {
            errors.add(file, line, "checking stops here, after " + MAX_ERRORS + " errors.");
            throw new GaveUp();
          }
          errors.add(file, line, message);
        };
    this.warnings = warnings;
  }

  /** The result must not be used if an error was reported. */
  public static RuleBook parse(SortedMap<String, String> files, Faults errors, Faults warnings) {
    RuleParser parser = new RuleParser(errors, warnings);
    try {
      files.forEach(parser::read);
      return parser.link();
    } catch (GaveUp e) {
      return new RuleBook(List.of(), Map.of(), 0);
    }
  }

  private void read(String file, String text) {
    Report report = new Report(errors, file);
    for (Draft draft : new FileParser(text, report, effort).parse()) {
      if (draft.report().count() == 0 && !costs.add(draft)) {
        throw new GaveUp();
      }
      Draft first = drafts.putIfAbsent(draft.name(), draft);
      if (first != null) {
        draft
            .report()
            .add(
                draft.line(),
                "the name is taken by the rule at "
                    + first.report().file()
                    + ":"
                    + first.line()
                    + ". Rename one of them.");
      }
    }
    complete &= report.count() == 0;
    if (drafts.size() > MAX_RULES) {
      errors.add("", 0, "there are more than " + MAX_RULES + " rules.");
      throw new GaveUp();
    }
    if (effort.exhausted() && !complete) {
      throw new GaveUp();
    }
  }

  private RuleBook link() {
    Draft settings = drafts.remove(RuleBook.SETTINGS);
    List<Rule> rules = new ArrayList<>();
    for (Draft draft : drafts.values()) {
      Rule rule = finish(draft);
      if (rule != null) {
        rules.add(rule);
        Doubts.ofMetricNames(rule, warnings);
        Doubts.ofReasons(rule, warnings);
        Scales.check(rule, draft.report());
      }
    }
    if (rules.stream().filter(Rule::ofCluster).count() > Scales.MAX_CLUSTER_RULES) {
      errors.add("", 0, "there are more than " + Scales.MAX_CLUSTER_RULES + " cluster rules.");
    }
    Doubts.ofPriorities(rules, warnings);
    Dependencies dependencies = new Dependencies(rules, errors);
    dependencies.warnOfUnknownIds(warnings);
    return new RuleBook(
        rules,
        dependencies.layers(),
        settings == null
            ? DEFAULT_MINIMUM_RUN_SECONDS
            : settings.annotations().number("minimumRunSeconds", DEFAULT_MINIMUM_RUN_SECONDS));
  }

  private @Nullable Rule finish(Draft draft) {
    Draft.Call call = draft.call();
    if (call == null || draft.report().count() > 0) {
      return null;
    }
    Annotations annotations = draft.annotations();
    String overrides = annotations.given("overrides") ? annotations.text("overrides", "") : null;
    if (overrides != null) {
      try {
        annotations = annotations.inheriting(overridden(overrides, call).annotations());
      } catch (Refusal refusal) {
        draft.report().add(annotations.line("overrides", 0), refusal);
        return null;
      }
    }
    Rule rule =
        new Rule(
            draft.name(),
            overrides,
            draft.report().file(),
            draft.line(),
            annotations.text("title", overrides == null ? draft.name() : overrides),
            annotations.text("description", ""),
            annotations.text("icon", ""),
            annotations.disabled(),
            draft.conditions(),
            Actions.of(draft, call, annotations, warnings));
    if (overrides != null) {
      checkSelector(rule, draft.report());
    }
    return rule;
  }

  private Draft overridden(String id, Draft.Call call) throws Refusal {
    Draft target = drafts.get(id);
    if (target == null) {
      throw complete
          ? new Refusal(
              "there is no rule "
                  + quote(id)
                  + " to override."
                  + Spelling.suggestion(id, List.copyOf(drafts.keySet())))
          : Refusal.alreadyReported();
    }
    if (target.annotations().given("overrides")) {
      throw new Refusal(quote(id) + " is itself an override. Name the rule that it overrides.");
    }
    if (target.call() == null || target.report().count() > 0) {
      throw Refusal.alreadyReported();
    }
    if (target.call().kind() != call.kind()) {
      throw new Refusal("an override makes the same call on verdict as " + quote(id) + " does.");
    }
    return target;
  }

  private static void checkSelector(Rule rule, Report report) {
    Condition.Pattern selector = rule.selector();
    if (selector == null) {
      report.add(
          rule.line(),
          "an override needs a Job pattern that selects its jobs, such as"
              + " Job(partition == \"gpu\"), or Job() for all.");
      return;
    }
    Set<String> own = new HashSet<>();
    own.add(String.valueOf(selector.variable()));
    for (Constraint constraint : selector.constraints()) {
      if (!within(constraint.test(), own)) {
        report.add(
            constraint.line(),
            "the Job pattern that selects an override's jobs cannot use variables of other"
                + " patterns. Move this test to a second Job pattern.");
      }
      if (constraint.binding() != null && within(constraint.binding().value(), own)) {
        own.add(constraint.binding().variable());
      }
    }
  }

  private static boolean within(@Nullable Expression expression, Set<String> variables) {
    if (expression instanceof Expression.Operation operation) {
      return operation.operands().stream().allMatch(operand -> within(operand, variables));
    }
    if (expression instanceof Expression.Field field) {
      return within(field.owner(), variables);
    }
    return !(expression instanceof Expression.Variable variable)
        || variables.contains(variable.name());
  }
}
