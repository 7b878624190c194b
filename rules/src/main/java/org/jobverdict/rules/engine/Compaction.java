package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jobverdict.rules.engine.Branches.Find;
import org.jobverdict.rules.engine.Branches.Probe;
import org.jobverdict.rules.engine.Branches.Step;
import org.jobverdict.rules.syntax.ValueType;

/**
 * Says the same as a branch with fewer joins. Drools links, fills and resets the memory of every
 * join for every job, and that costs far more than the tests themselves.
 */
final class Compaction {
  private Compaction() {}

  /**
   * There is exactly one job, so all that is asked of it alone becomes one leading pattern, and a
   * row of {@code not Tag(...)} or {@code not Indicator(...)} becomes one {@code not}.
   */
  static List<Step> of(List<Step> branch) {
    List<Integer> jobSlots = new ArrayList<>();
    List<Node.Check> jobChecks = new ArrayList<>();
    Map<ValueType, List<Find>> unwanted = new EnumMap<>(ValueType.class);
    List<Step> steps = new ArrayList<>();
    for (Step step : branch) {
      if (step instanceof Find find && find.fact() == ValueType.JOB && alone(find)) {
        jobSlots.addAll(find.slots());
        jobChecks.addAll(find.checks());
      } else if (step instanceof Probe probe
          && !probe.wanted()
          && probe.steps().size() == 1
          && probe.steps().get(0) instanceof Find find
          && find.fact() != ValueType.METRIC
          && alone(find)) {
        unwanted.computeIfAbsent(find.fact(), fact -> new ArrayList<>()).add(find);
      } else {
        steps.add(step);
      }
    }
    List<Find> unwantedJobs = unwanted.remove(ValueType.JOB);
    if (unwantedJobs != null) {
      jobChecks.add(anyOf(unwantedJobs, false));
    }
    if (!jobSlots.isEmpty() || !jobChecks.isEmpty()) {
      steps.add(0, new Find(ValueType.JOB, List.of(), jobChecks, jobSlots));
    }
    unwanted.forEach((fact, finds) -> steps.add(new Probe(false, List.of(merge(fact, finds)))));
    return steps;
  }

  private static boolean alone(Find find) {
    return find.checks().stream().allMatch(check -> check.slots().isEmpty());
  }

  private static Find merge(ValueType fact, List<Find> finds) {
    if (finds.size() == 1) {
      return finds.get(0);
    }
    Set<String> keys = new TreeSet<>();
    finds.forEach(find -> keys.addAll(find.keys()));
    return new Find(fact, List.copyOf(keys), List.of(anyOf(finds, true)), List.of());
  }

  private static Node.Check anyOf(List<Find> finds, boolean wanted) {
    Term.Test[][] tests = new Term.Test[finds.size()][];
    StringBuilder id = new StringBuilder(wanted ? "any" : "none");
    for (int i = 0; i < tests.length; i++) {
      List<Node.Check> checks = finds.get(i).checks();
      tests[i] = checks.stream().map(Node.Check::test).toArray(Term.Test[]::new);
      id.append(
          checks.stream().map(Node.Check::id).collect(Collectors.joining("\n", "\n(", "\n)")));
    }
    Term.Test test =
        (self, facts) -> {
          for (Term.Test[] all : tests) {
            int passed = 0;
            while (passed < all.length && all[passed].holds(self, facts)) {
              passed++;
            }
            if (passed == all.length) {
              return wanted;
            }
          }
          return !wanted;
        };
    return new Node.Check(id.toString(), test, Set.of(), List.of(), false);
  }
}
