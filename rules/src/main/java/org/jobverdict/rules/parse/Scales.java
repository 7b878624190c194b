package org.jobverdict.rules.parse;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.Trouble;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the facts of jobs and of clusters apart, and makes sure that a cluster rule has a subject.
 */
final class Scales {
  /** Each sweeps the whole history once. */
  static final int MAX_CLUSTER_RULES = 50;

  private Scales() {}

  static void check(Rule rule, Report report) {
    Condition all = new Condition.Group(Condition.Connective.AND, rule.conditions(), rule.line());
    for (Condition.Pattern pattern : all.patterns().toList()) {
      if (pattern.fact().ofCluster() != rule.ofCluster()) {
        report.add(
            pattern.line(),
            pattern.fact().label()
                + (rule.ofCluster()
                    ? " is a fact of one job. A rule that calls verdict.suggest() sees Node, Partition, Cluster and Service."
                    : " is a fact of cluster rules, which call verdict.suggest(). A rule about a job sees Incident and NodeDown."));
      }
    }
    if (rule.ofCluster() && report.count() == 0) {
      checkSubject(rule, all, report);
    }
  }

  private static void checkSubject(Rule rule, Condition all, Report report) {
    ValueType subject = subject(all);
    if (subject == null) {
      report.add(
          rule.line(),
          "each branch of a cluster rule needs a Node, Partition, Cluster or Service outside \"not\" and \"exists\".");
      return;
    }
    for (ValueType scale : ValueType.SCALES) {
      boolean context = scale == ValueType.CLUSTER || scale.compareTo(subject) > 0;
      if (!context && scale != subject && probed(all, scale)) {
        report.add(
            rule.line(),
            "a cluster rule looks at one "
                + scale.label().toLowerCase(Locale.ROOT)
                + " at a time, so under \"not\" or \"exists\" it needs a plain "
                + scale.label()
                + "(...) too.");
      } else if (rule.names(scale)
          && Trouble.counted(rule, scale).isEmpty()
          && (!context || subject == scale)
          && !(scale == ValueType.CLUSTER && rule.names(ValueType.SERVICE))) {
        report.add(
            rule.line(),
            scale.label()
                + "(...) must read a count of outages, failures, launch errors or stalls, since those events are the evidence.");
      }
    }
  }

  /** The widest subject that any branch has; null if one has none. */
  private static @Nullable ValueType subject(Condition condition) {
    if (condition instanceof Condition.Pattern pattern) {
      return pattern.fact();
    }
    Condition.Group group = (Condition.Group) condition;
    List<ValueType> subjects =
        group.parts().stream().flatMap(part -> Stream.ofNullable(subject(part))).sorted().toList();
    return switch (group.connective()) {
      case AND -> subjects.isEmpty() ? null : subjects.get(0);
      case OR -> subjects.size() < group.parts().size() ? null : subjects.get(subjects.size() - 1);
      case NOT, EXISTS -> null;
    };
  }

  private static boolean probed(Condition condition, ValueType fact) {
    if (!(condition instanceof Condition.Group group)) {
      return false;
    }
    boolean probe =
        group.connective() == Condition.Connective.NOT
            || group.connective() == Condition.Connective.EXISTS;
    return probe
        ? group.patterns().anyMatch(pattern -> pattern.fact() == fact)
        : group.parts().stream().anyMatch(part -> probed(part, fact));
  }
}
