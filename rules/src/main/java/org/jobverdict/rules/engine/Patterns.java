package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.drools.model.DSL;
import org.drools.model.Index;
import org.drools.model.PatternDSL;
import org.drools.model.PatternDSL.PatternDef;
import org.drools.model.Variable;
import org.drools.model.functions.Function1;
import org.drools.model.functions.HashedExpression;
import org.drools.model.view.ViewItem;
import org.jobverdict.rules.engine.Branches.Find;
import org.jobverdict.rules.engine.Branches.Lead;
import org.jobverdict.rules.engine.Branches.Probe;
import org.jobverdict.rules.engine.Branches.Step;
import org.jspecify.annotations.Nullable;

/** Writes one branch in the terms of Drools' executable model. */
final class Patterns {
  private static final Object[] NO_FACTS = {};
  private static final KeyReader KEY = new KeyReader();

  private final int slots;
  private final Map<Integer, Given.Reader> readers = new HashMap<>();
  private int probed;

  /** The number of slots is that of the branch's rule. */
  Patterns(int slots) {
    this.slots = slots;
  }

  /** The name under which a match holds the fact that the step at this place found. */
  static String variable(int place) {
    return "f" + place;
  }

  List<ViewItem<?>> of(List<Step> branch) {
    return items(branch, new HashMap<>(), true);
  }

  private List<ViewItem<?>> items(
      List<Step> steps, Map<Integer, Variable<Object>> seen, boolean outermost) {
    List<ViewItem<?>> items = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Find find) {
        items.add(pattern(find, outermost ? variable(items.size()) : "p" + probed++, seen));
      } else if (step instanceof Lead lead) {
        items.add(pattern(lead, outermost ? variable(items.size()) : "p" + probed++, seen));
      } else if (step instanceof Probe probe) {
        List<ViewItem<?>> inner = items(probe.steps(), new HashMap<>(seen), false);
        ViewItem<?>[] rest = inner.subList(1, inner.size()).toArray(new ViewItem<?>[0]);
        items.add(probe.wanted() ? DSL.exists(inner.get(0), rest) : DSL.not(inner.get(0), rest));
      }
    }
    return items;
  }

  private PatternDef<Object> pattern(Lead lead, String name, Map<Integer, Variable<Object>> seen) {
    Variable<Object> variable = declare(Given.class, name);
    PatternDef<Object> pattern = PatternDSL.pattern(variable);
    lead.checks().forEach(check -> add(pattern, check, seen));
    lead.readers().keySet().forEach(slot -> seen.put(slot, variable));
    readers.putAll(lead.readers());
    return pattern;
  }

  @SuppressWarnings("unchecked") // The closures cast each fact to the type that was checked.
  private static Variable<Object> declare(Class<?> type, String name) {
    return DSL.declarationOf((Class<Object>) type, name);
  }

  private PatternDef<Object> pattern(Find find, String name, Map<Integer, Variable<Object>> seen) {
    Variable<Object> variable = declare(Fields.type(find.fact()), name);
    PatternDef<Object> pattern = PatternDSL.pattern(variable);
    List<Node.Check> checks = find.checks();
    if (find.keys().size() == 1) {
      String key = find.keys().get(0);
      pattern.expr(
          find.fact() + "=" + key,
          self -> Fields.key(self).equals(key),
          PatternDSL.alphaIndexedBy(String.class, Index.ConstraintType.EQUAL, 1, KEY, key));
      checks = find.checksBesideKey();
    }
    checks.forEach(check -> add(pattern, check, seen));
    find.slots().forEach(slot -> seen.put(slot, variable));
    return pattern;
  }

  private void add(
      PatternDef<Object> pattern, Node.Check check, Map<Integer, Variable<Object>> seen) {
    Term.Test test = check.test();
    List<Integer> joined = check.slots().stream().filter(seen::containsKey).toList();
    List<Variable<Object>> v = joined.stream().map(seen::get).toList();
    int[] at = joined.stream().mapToInt(Integer::intValue).toArray();
    // Drools would share a join between branches that give it different facts, unless told apart.
    String id = check.id() + (joined.isEmpty() ? "" : joined.toString());
    switch (at.length) {
      case 0 -> pattern.expr(id, self -> test.holds(self, NO_FACTS));
      case 1 -> pattern.expr(id, v.get(0), (self, a) -> test.holds(self, place(at, a)));
      case 2 ->
          pattern.expr(id, v.get(0), v.get(1), (self, a, b) -> test.holds(self, place(at, a, b)));
      case 3 ->
          pattern.expr(
              id,
              v.get(0),
              v.get(1),
              v.get(2),
              (self, a, b, c) -> test.holds(self, place(at, a, b, c)));
      case 4 ->
          pattern.expr(
              id,
              v.get(0),
              v.get(1),
              v.get(2),
              v.get(3),
              (self, a, b, c, d) -> test.holds(self, place(at, a, b, c, d)));
      default -> throw new IllegalStateException("a wider join than the parser allows");
    }
  }

  private @Nullable Object[] place(int[] at, Object... joined) {
    @Nullable Object[] facts = new Object[slots];
    for (int i = 0; i < at.length; i++) {
      facts[at[i]] =
          joined[i] instanceof Given given
              ? Objects.requireNonNull(readers.get(at[i])).read(given)
              : joined[i];
    }
    return facts;
  }

  /** It names itself, or Drools would read its byte code to tell whether two indexes are one. */
  private static final class KeyReader implements Function1<Object, String>, HashedExpression {
    @Override
    public String apply(Object fact) {
      return Fields.key(fact);
    }

    @Override
    public String getExpressionHash() {
      return "key";
    }
  }
}
