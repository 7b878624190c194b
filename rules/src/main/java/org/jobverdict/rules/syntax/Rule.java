package org.jobverdict.rules.syntax;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

  /** What to tell of a name that is not {@link #soundName sound}. */
  public static final String NAME_COMPLAINT =
      "a name has 1 to 80 letters, digits and - _ . or blanks between them.";

  private static final Pattern NAME = Pattern.compile("\\w(?:[\\w .-]{0,78}[\\w.-])?");

  public Rule {
    conditions = List.copyOf(conditions);
  }

  public static boolean soundName(String name) {
    return NAME.matcher(name).matches();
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

  /** All of them, in the order written. */
  public Stream<Condition.Pattern> patterns() {
    return conditions.stream().flatMap(Condition::patterns);
  }

  /** What its constraints test and bind, and every operand within that. */
  public Stream<Expression> expressions() {
    return patterns()
        .flatMap(pattern -> pattern.constraints().stream())
        .flatMap(
            each ->
                Stream.concat(
                    Stream.ofNullable(each.test()),
                    Stream.ofNullable(each.binding()).map(Constraint.Binding::value)))
        .flatMap(Rule::withOperands);
  }

  private static Stream<Expression> withOperands(Expression expression) {
    return expression instanceof Expression.Operation operation
        ? Stream.concat(
            Stream.of(expression), operation.operands().stream().flatMap(Rule::withOperands))
        : Stream.of(expression);
  }

  /** Whether any of its patterns looks for such a fact. */
  public boolean names(ValueType fact) {
    return patterns().anyMatch(each -> each.fact() == fact);
  }

  /** Whether any of its constraints reads the field. */
  public boolean reads(ValueType fact, String field) {
    return expressions()
        .anyMatch(
            each ->
                each instanceof Expression.Field read
                    && read.field().fact() == fact
                    && read.field().name().equals(field));
  }

  /** The patterns that look for what other rules produce. */
  public List<Condition.Pattern> dependencies() {
    return patterns()
        .filter(pattern -> pattern.fact() == ValueType.TAG || pattern.fact() == ValueType.INDICATOR)
        .toList();
  }
}
