package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Condition.Connective;
import org.jobverdict.rules.syntax.Constraint;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/** Turns one checked rule into closures. No text of the rule reaches a compiler. */
final class RuleCompiler {
  private static final int NO_PATTERN = -1;

  /** A place where a variable is bound. Each branch of an {@code or} has its own. */
  private record Binder(int slot, Compiled value) {}

  private final Rule rule;
  private int slots;

  private RuleCompiler(Rule rule) {
    this.rule = rule;
  }

  static CompiledRule compile(Rule rule) {
    RuleCompiler compiler = new RuleCompiler(rule);
    Map<String, List<Binder>> scope = new HashMap<>();
    List<Node> conditions = new ArrayList<>();
    for (Condition condition : rule.conditions()) {
      conditions.add(compiler.node(condition, scope));
    }
    Compiled value =
        rule.action() instanceof Action.Indicate indicate
            ? expression(indicate.value(), NO_PATTERN, scope)
            : null;
    return new CompiledRule(rule, conditions, compiler.slots, value);
  }

  private Node node(Condition condition, Map<String, List<Binder>> scope) {
    if (condition instanceof Condition.Pattern pattern) {
      return match(pattern, scope);
    }
    Condition.Group group = (Condition.Group) condition;
    List<Node> parts = new ArrayList<>();
    List<Map<String, List<Binder>>> branches = new ArrayList<>();
    for (Condition part : group.parts()) {
      branches.add(group.connective() == Connective.AND ? scope : new HashMap<>(scope));
      parts.add(node(part, branches.get(branches.size() - 1)));
    }
    if (group.connective() == Connective.OR) {
      for (String name : branches.get(0).keySet()) {
        List<List<Binder>> each =
            branches.stream().map(branch -> branch.getOrDefault(name, List.of())).toList();
        List<Binder> all = each.stream().flatMap(List::stream).toList();
        if (each.stream().noneMatch(List::isEmpty)
            && all.stream().map(binder -> binder.value.source().type()).distinct().count() == 1) {
          scope.putIfAbsent(name, all);
        }
      }
    }
    return new Node.Group(group, parts);
  }

  private Node match(Condition.Pattern pattern, Map<String, List<Binder>> scope) {
    int slot = slots++;
    if (pattern.variable() != null) {
      Compiled fact = expression(new Expression.Self(pattern.fact()), slot, scope);
      scope.put(pattern.variable(), List.of(new Binder(slot, fact)));
    }
    List<Node.Check> checks = new ArrayList<>();
    List<Compiled> bound = new ArrayList<>();
    for (Constraint constraint : pattern.constraints()) {
      if (constraint.test() != null) {
        Compiled test = expression(constraint.test(), slot, scope);
        // What a variable means depends on the rule, so a test that has one is not shared.
        String owner = constraint.text().contains("$") ? rule.name() + "/" + slot + "/" : "";
        checks.add(
            new Node.Check(
                owner + pattern.fact() + "/" + constraint.text(),
                (Term.Test) test.term(),
                test.slots(),
                inputs(test),
                keyOnly(constraint.test())));
      }
      if (constraint.binding() != null) {
        Compiled value = expression(constraint.binding().value(), slot, scope);
        scope.put(constraint.binding().variable(), List.of(new Binder(slot, value)));
        bound.addAll(inputs(value));
      }
    }
    return new Node.Match(pattern, slot, checks, bound);
  }

  private static boolean keyOnly(Expression test) {
    return test instanceof Expression.Operation operation
        && operation.operator() == Operator.EQUAL
        && operation.operands().get(0) instanceof Expression.Field field
        && field.owner() instanceof Expression.Self
        && field.field().key()
        && operation.operands().get(1) instanceof Expression.TextLiteral;
  }

  private static List<Compiled> inputs(Compiled compiled) {
    Expression source = compiled.source();
    boolean input =
        source instanceof Expression.Field
            || (source instanceof Expression.Variable && !source.type().fact())
            || (source instanceof Expression.Operation operation
                && operation.operands().get(0).type() == ValueType.JOB);
    return input ? List.of(compiled) : compiled.inputs();
  }

  private static Compiled expression(Expression source, int slot, Map<String, List<Binder>> scope) {
    if (source instanceof Expression.Variable variable) {
      return variable(variable, slot, Objects.requireNonNull(scope.get(variable.name())));
    }
    if (source instanceof Expression.Field field) {
      Compiled owner = expression(field.owner(), slot, scope);
      Term fact = owner.term();
      List<Term.Test> bounded =
          Fields.mayBeBound(field.field())
              ? List.of((self, facts) -> Fields.atMost(fact.value(self, facts)))
              : List.of();
      return new Compiled(
          source, Fields.read(field.field(), fact), bounded, owner.slots(), List.of());
    }
    if (source instanceof Expression.Operation operation) {
      List<Term> terms = new ArrayList<>();
      List<Term.Test> bounded = new ArrayList<>();
      Set<Integer> slots = new TreeSet<>();
      List<Compiled> inputs = new ArrayList<>();
      for (Expression operand : operation.operands()) {
        Compiled compiled = expression(operand, slot, scope);
        terms.add(compiled.term());
        bounded.addAll(source.type() == ValueType.NUMBER ? compiled.bounded() : List.of());
        slots.addAll(compiled.slots());
        inputs.addAll(inputs(compiled));
      }
      return new Compiled(source, Operators.apply(operation, terms), bounded, slots, inputs);
    }
    return new Compiled(source, leaf(source), List.of(), Set.of(), List.of());
  }

  private static Term leaf(Expression source) {
    if (source instanceof Expression.NumberLiteral literal) {
      return new Term.Literal(literal.value());
    }
    if (source instanceof Expression.BooleanLiteral literal) {
      return (Term.Test) (self, facts) -> literal.value();
    }
    if (source instanceof Expression.TextLiteral literal) {
      return (self, facts) -> literal.value();
    }
    return Term.SELF;
  }

  private static Compiled variable(Expression.Variable source, int slot, List<Binder> binders) {
    Compiled first = binders.get(0).value;
    if (binders.get(0).slot == slot) {
      return new Compiled(source, first.term(), first.bounded(), first.slots(), List.of());
    }
    Binder[] all = binders.toArray(new Binder[0]);
    Set<Integer> slots = new TreeSet<>();
    for (Binder binder : all) {
      slots.add(binder.slot);
      slots.addAll(binder.value.slots());
    }
    Term term =
        switch (source.type()) {
          case NUMBER ->
              (Term.Numeric)
                  (self, facts) -> {
                    Binder binder = matched(all, facts);
                    return ((Term.Numeric) binder.value.term()).number(facts[binder.slot], facts);
                  };
          case BOOLEAN ->
              (Term.Test)
                  (self, facts) -> {
                    Binder binder = matched(all, facts);
                    return ((Term.Test) binder.value.term()).holds(facts[binder.slot], facts);
                  };
          default ->
              (self, facts) -> {
                Binder binder = matched(all, facts);
                return binder.value.term().value(facts[binder.slot], facts);
              };
        };
    Term.Test bounded =
        (self, facts) -> {
          Binder binder = matched(all, facts);
          return binder.value.drawsOnBound(facts[binder.slot], facts);
        };
    return new Compiled(source, term, List.of(bounded), slots, List.of());
  }

  /** The binder of the branch that was taken. */
  private static Binder matched(Binder[] binders, @Nullable Object[] facts) {
    for (Binder binder : binders) {
      if (facts[binder.slot] != null) {
        return binder;
      }
    }
    return binders[0];
  }
}
