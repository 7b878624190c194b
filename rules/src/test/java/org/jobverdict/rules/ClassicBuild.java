package org.jobverdict.rules;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Constraint;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.ValueType;
import org.kie.api.KieBase;
import org.kie.api.io.ResourceType;
import org.kie.api.runtime.KieSession;
import org.kie.internal.conf.ConstraintJittingThresholdOption;
import org.kie.internal.utils.KieHelper;

/**
 * The same rules as plain DRL, compiled by Drools' classic build with constraint JIT off. The only
 * additions are guards where our language says that an unknown value compares false.
 */
final class ClassicBuild {
  private final List<Rule> rules;
  private final KieBase base;

  ClassicBuild(List<Rule> rules) {
    this.rules = rules;
    String drl =
        """
        import org.jobverdict.facts.job.Dispute;
        import org.jobverdict.facts.job.Incident;
        import org.jobverdict.facts.job.NodeDown;
        import org.jobverdict.facts.job.Job;
        import org.jobverdict.facts.job.Metric;
        import org.jobverdict.rules.verdict.Indicator;
        import org.jobverdict.rules.verdict.Tag;
        global java.util.Map found;
        """
            + rules.stream().map(this::rule).collect(joining());
    base =
        new KieHelper()
            .addContent(drl, ResourceType.DRL)
            .build(ConstraintJittingThresholdOption.get(-1));
  }

  /** The ids that matched, each with its level if it is an indicator and 1 otherwise. */
  Map<String, Double> fire(JobFacts facts, Circumstances circumstances) {
    Map<String, Double> found = new TreeMap<>();
    KieSession session = base.newKieSession();
    session.setGlobal("found", found);
    session.insert(facts.job());
    circumstances.facts().forEach(session::insert);
    if (!(facts.job().elapsedSeconds() < 60)) {
      facts.metrics().forEach(session::insert);
    }
    session.fireAllRules();
    session.dispose();
    return found;
  }

  private String rule(Rule rule) {
    return "rule \"%s\" salience %d when%n%s%nthen%n%s%nend%n"
        .formatted(
            rule.name(),
            -depth(rule),
            rule.conditions().stream().map(ClassicBuild::condition).collect(joining("\n")),
            consequence(rule));
  }

  private int depth(Rule rule) {
    List<String> needed = rule.dependencies().stream().flatMap(p -> p.keys().stream()).toList();
    return rules.stream()
        .filter(other -> needed.contains(other.id()))
        .mapToInt(other -> depth(other) + 1)
        .max()
        .orElse(0);
  }

  private static String consequence(Rule rule) {
    String id = '"' + rule.id() + '"';
    if (rule.action() instanceof Action.Indicate action) {
      return """
      double v = %2$s; double low = %3$s; double high = %4$s;
      if (%5$s) {
        double level = Math.min(1.0, (%6$s) / (high - low));
        for (Object o : drools.getKieRuntime().getObjects().toArray()) {
          if (o instanceof Indicator && ((Indicator) o).id().equals(%1$s)) {
            if (%7$s) { return; }
            drools.delete(o);
          }
        }
        found.put(%1$s, level);
        insert(new Indicator(%1$s, level, v, low, high, $bound));
      }
      """
          .formatted(
              id,
              expression(action.value()),
              action.low(),
              action.high(),
              action.upper() ? "v > low && !$bound" : "v < high",
              action.upper() ? "v - low" : "high - v",
              "((Indicator) o).value() " + (action.upper() ? ">=" : "<=") + " v");
    }
    return rule.action() instanceof Action.Tag
        ? "if (found.put(%1$s, 1.0) == null) { insert(new Tag(%1$s)); }".formatted(id)
        : "found.put(%s, 1.0);".formatted(id);
  }

  private static String condition(Condition condition) {
    if (condition instanceof Condition.Pattern pattern) {
      return (pattern.variable() == null ? "" : pattern.variable() + " : ")
          + pattern.fact().label()
          + pattern.constraints().stream()
              .map(ClassicBuild::constraint)
              .collect(joining(", ", "(", ")"));
    }
    Condition.Group group = (Condition.Group) condition;
    String word = group.connective().name().toLowerCase(Locale.ROOT);
    String parts =
        group.parts().stream()
            .map(ClassicBuild::condition)
            .collect(joining(" " + word + " ", "(", ")"));
    return group.parts().size() == 1 ? word + " " + parts : parts;
  }

  private static String constraint(Constraint constraint) {
    Constraint.Binding binding = constraint.binding();
    if (binding == null) {
      return expression(constraint.test());
    }
    boolean indicated = List.of("$v", "$value").contains(binding.variable());
    return binding.variable()
        + " : "
        + expression(binding.value())
        + (indicated ? ", $bound : atMost" : "")
        + (constraint.test() == null ? "" : ", " + expression(constraint.test()));
  }

  private static String expression(Expression expression) {
    if (expression instanceof Expression.NumberLiteral number) {
      return BigDecimal.valueOf(number.value()).setScale(6).toPlainString();
    } else if (expression instanceof Expression.TextLiteral text) {
      return '"' + text.value() + '"';
    } else if (expression instanceof Expression.Variable variable) {
      return variable.name();
    } else if (expression instanceof Expression.Field field) {
      return (field.owner() instanceof Expression.Variable owner ? owner.name() + "." : "")
          + field.field().name();
    } else if (expression instanceof Expression.Operation operation) {
      return operation(operation);
    }
    return expression instanceof Expression.BooleanLiteral flag ? "" + flag.value() : "this";
  }

  private static String operation(Expression.Operation operation) {
    List<String> all = operation.operands().stream().map(ClassicBuild::expression).toList();
    List<String> rest = all.subList(1, all.size());
    String symbol = operation.operator().symbol();
    String known = known(operation.operands().get(0));
    return switch (operation.operator()) {
      case NOT, NEGATE -> symbol + "(" + all.get(0) + ")";
      case KNOWN -> "(" + known + ")";
      case MIN, MAX, ABS -> "Math." + symbol + "(" + String.join(", ", all) + ")";
      case MENTIONS, MENTIONS_WORD, ATTRIBUTE ->
          rest.stream()
              .map(text -> all.get(0) + "." + symbol + "(" + text + ")")
              .collect(joining(" || ", "(", ")"));
      case IN -> "(" + all.get(0) + " in (" + String.join(", ", rest) + "))";
      case NOT_IN, NOT_EQUAL ->
          rest.stream()
              .map(value -> all.get(0) + " != " + value)
              .collect(joining(" && ", "(" + known + " && ", ")"));
      default -> "(" + all.get(0) + " " + symbol + " " + all.get(1) + ")";
    };
  }

  private static String known(Expression value) {
    return value.type() == ValueType.NUMBER
        ? "!Double.isNaN(" + expression(value) + ")"
        : expression(value) + " != null";
  }
}
