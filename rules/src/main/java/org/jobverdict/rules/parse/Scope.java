package org.jobverdict.rules.parse;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/** The variables that a place in a rule can see. */
final class Scope {

  /**
   * What a variable stands for.
   *
   * @param type null where its binding was refused
   * @param field the field that it names directly, if it does
   * @param patterns the numbers of the patterns whose facts it draws on
   * @param size its number of terms, with other variables written out
   */
  record Bound(
      @Nullable ValueType type, @Nullable FactField field, Set<Integer> patterns, int size) {
    static final Bound REFUSED = new Bound(null, null, Set.of(), 1);
  }

  private final Map<String, Bound> variables = new TreeMap<>();
  private final Set<String> hidden = new HashSet<>();

  Scope copy() {
    Scope copy = new Scope();
    copy.variables.putAll(variables);
    copy.hidden.addAll(hidden);
    return copy;
  }

  void bind(String name, Bound bound) throws Refusal {
    if (!name.startsWith("$") || name.length() == 1) {
      throw new Refusal("a variable starts with $, as in $" + name.replace("$", "v") + ".");
    }
    if (variables.putIfAbsent(name, bound) != null) {
      throw new Refusal(name + " is bound twice. Give one of them another name.");
    }
  }

  void bindRefused(String name) {
    variables.putIfAbsent(name, Bound.REFUSED);
  }

  Expression.Variable variable(String name) throws Refusal {
    Bound bound = variables.get(name);
    if (bound == null && hidden.contains(name)) {
      throw new Refusal(
          name
              + " has no value here: it is bound inside \"not\" or \"exists\", or not alike in"
              + " every branch of an \"or\".");
    }
    if (bound == null) {
      throw new Refusal(
          name
              + " is not bound before this place."
              + Spelling.suggestion(name, List.copyOf(variables.keySet())));
    }
    if (bound.type == null) {
      throw Refusal.alreadyReported();
    }
    return new Expression.Variable(name, bound.type);
  }

  /** What a variable would stand for if it were bound to the expression in the given pattern. */
  Bound describe(Expression expression, int pattern) {
    if (expression instanceof Expression.Variable variable) {
      Bound bound = variables.getOrDefault(variable.name(), Bound.REFUSED);
      Set<Integer> patterns = new HashSet<>(bound.patterns);
      patterns.add(pattern);
      return new Bound(bound.type, bound.field, patterns, bound.size);
    }
    Set<Integer> patterns = new HashSet<>(Set.of(pattern));
    int size = 1;
    for (Expression part : parts(expression)) {
      Bound bound = describe(part, pattern);
      patterns.addAll(bound.patterns);
      size += bound.size;
    }
    FactField field = expression instanceof Expression.Field read ? read.field() : null;
    return new Bound(expression.type(), field, patterns, size);
  }

  /** Notes what an inner scope bound, to say why it cannot be used outside. */
  void hide(Scope inner) {
    hidden.addAll(inner.variables.keySet());
    hidden.addAll(inner.hidden);
  }

  /** Takes over the variables that every branch of an {@code or} binds to the same type. */
  void merge(List<Scope> branches) {
    branches.forEach(this::hide);
    for (Map.Entry<String, Bound> entry : branches.get(0).variables.entrySet()) {
      Bound merged = entry.getValue();
      for (Scope branch : branches) {
        merged = merge(merged, branch.variables.get(entry.getKey()));
      }
      if (merged != null) {
        variables.putIfAbsent(entry.getKey(), merged);
      }
    }
  }

  private static @Nullable Bound merge(@Nullable Bound one, @Nullable Bound other) {
    if (one == null || other == null) {
      return null;
    }
    if (one.type == null || other.type == null) {
      return Bound.REFUSED;
    }
    if (one.type != other.type) {
      return null;
    }
    Set<Integer> patterns = new HashSet<>(one.patterns);
    patterns.addAll(other.patterns);
    FactField field = one.field != null && one.field.equals(other.field) ? one.field : null;
    return new Bound(one.type, field, patterns, Math.max(one.size, other.size));
  }

  private static List<Expression> parts(Expression expression) {
    if (expression instanceof Expression.Operation operation) {
      return operation.operands();
    }
    return expression instanceof Expression.Field field ? List.of(field.owner()) : List.of();
  }
}
