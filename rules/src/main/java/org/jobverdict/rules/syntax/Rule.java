package org.jobverdict.rules.syntax;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A checked rule. Its settings are complete: inherited ones and defaults are filled in.
 *
 * @param overrides the rule for which it stands in, if any
 * @param description empty where there is none, as is {@code icon}
 * @param conditions all of which must hold
 */
public record Rule(
    String name,
    @Nullable String overrides,
    String file,
    int line,
    String title,
    String description,
    String icon,
    boolean disabled,
    List<Condition> conditions,
    Action action) {

  public Rule {
    conditions = List.copyOf(conditions);
  }

  /** The id under which its findings are reported. */
  public String id() {
    return Objects.requireNonNullElse(overrides, name);
  }

  public RuleKind kind() {
    return action.kind();
  }

  /**
   * The pattern that selects the jobs for which an override stands in: the first {@code Job} with a
   * test, outside any group; failing that, the first {@code Job}.
   */
  public Condition.@Nullable Pattern selector() {
    Condition.Pattern first = null;
    for (Condition condition : conditions) {
      if (condition instanceof Condition.Pattern pattern && pattern.fact() == ValueType.JOB) {
        if (pattern.constraints().stream().anyMatch(constraint -> constraint.test() != null)) {
          return pattern;
        }
        first = first == null ? pattern : first;
      }
    }
    return first;
  }

  /** Whether it is about a cluster, and not about a job. */
  public boolean ofCluster() {
    return kind() == RuleKind.SUGGESTION;
  }

  /** Whether any of its patterns looks for such a fact. */
  public boolean names(ValueType fact) {
    return conditions.stream().flatMap(Condition::patterns).anyMatch(each -> each.fact() == fact);
  }

  /** Whether any of its constraints reads the field. */
  public boolean reads(ValueType fact, String field) {
    return conditions.stream()
        .flatMap(Condition::patterns)
        .flatMap(pattern -> pattern.constraints().stream())
        .anyMatch(
            each ->
                reads(each.test(), fact, field)
                    || (each.binding() != null && reads(each.binding().value(), fact, field)));
  }

  private static boolean reads(@Nullable Expression expression, ValueType fact, String field) {
    if (expression instanceof Expression.Operation operation) {
      return operation.operands().stream().anyMatch(operand -> reads(operand, fact, field));
    }
    return expression instanceof Expression.Field read
        && read.field().fact() == fact
        && read.field().name().equals(field);
  }

  /** The patterns that look for what other rules produce. */
  public List<Condition.Pattern> dependencies() {
    return conditions.stream()
        .flatMap(Condition::patterns)
        .filter(pattern -> pattern.fact() == ValueType.TAG || pattern.fact() == ValueType.INDICATOR)
        .toList();
  }
}
