package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jobverdict.rules.engine.Branches.Find;
import org.jobverdict.rules.engine.Branches.Lead;
import org.jobverdict.rules.engine.Branches.Probe;
import org.jobverdict.rules.engine.Branches.Step;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.syntax.ValueType;

/**
 * Says the same as a branch with fewer joins. Drools links, fills and resets the memory of every
 * join for every job, and that costs far more than the tests themselves.
 */
final class Compaction {
  private final Given.Places places;
  private final int slots;

  /** The patterns whose facts some test, or the rule's value, reads. */
  private final Set<Integer> read = new HashSet<>();

  /** The patterns so far that the {@link Given} stands for, and those that remain joins. */
  private final Map<Integer, Given.Reader> readers = new HashMap<>();

  private final Set<Integer> joined = new HashSet<>();

  private Compaction(Given.Places places, int slots) {
    this.places = places;
    this.slots = slots;
  }

  /**
   * All that is asked of the job and its named metrics alone becomes one leading pattern, and a row
   * of {@code not Tag(...)} or {@code not Indicator(...)} becomes one {@code not}.
   */
  static List<Step> of(CompiledRule rule, List<Step> branch, Given.Places places) {
    Compaction compaction = new Compaction(places, rule.slots());
    Branches.finds(branch)
        .flatMap(find -> find.checks().stream())
        .forEach(check -> compaction.read.addAll(check.slots()));
    if (rule.rule().kind() == RuleKind.INDICATOR) {
      compaction.read.addAll(rule.value().slots());
    }
    return compaction.compact(branch);
  }

  private List<Step> compact(List<Step> branch) {
    Map<Integer, Given.Reader> outer = Map.copyOf(readers);
    // Tests of the job alone come first, since those are the ones that rules have in common.
    List<Node.Check> ofJob = new ArrayList<>();
    List<Node.Check> others = new ArrayList<>();
    Map<ValueType, List<Find>> unwanted = new EnumMap<>(ValueType.class);
    List<Step> steps = new ArrayList<>();
    for (Step step : branch) {
      if (step instanceof Find find && given(find)) {
        lead(find, ofJob, others);
      } else if (step instanceof Find find) {
        joined.addAll(find.slots());
        steps.add(find);
      } else if (step instanceof Probe probe) {
        List<Step> inner = inside(probe);
        Step only = inner.size() == 1 ? inner.get(0) : null;
        if (only instanceof Lead lead) {
          others.add(Checks.anyOf(List.of(lead.checks()), probe.wanted()));
        } else if (!probe.wanted() && only instanceof Find find && mergeable(find)) {
          unwanted.computeIfAbsent(find.fact(), fact -> new ArrayList<>()).add(find);
        } else {
          steps.add(new Probe(probe.wanted(), inner));
        }
      }
    }
    Map<Integer, Given.Reader> own = new HashMap<>(readers);
    own.keySet().removeAll(outer.keySet());
    ofJob.addAll(others);
    if (!own.isEmpty() || !ofJob.isEmpty()) {
      steps.add(0, new Lead(ofJob, own));
    }
    unwanted.forEach((fact, finds) -> steps.add(new Probe(false, List.of(merge(fact, finds)))));
    return steps;
  }

  /** What is bound inside a probe is not seen after it. */
  private List<Step> inside(Probe probe) {
    Set<Integer> readersBefore = Set.copyOf(readers.keySet());
    Set<Integer> joinedBefore = Set.copyOf(joined);
    List<Step> inner = compact(probe.steps());
    readers.keySet().retainAll(readersBefore);
    joined.retainAll(joinedBefore);
    return inner;
  }

  /** Of several names, any one will do only if nothing asks which it was. */
  private boolean given(Find find) {
    boolean one = find.fact() == ValueType.JOB || find.keys().size() == 1;
    return (find.fact() == ValueType.JOB || find.fact() == ValueType.METRIC)
        && (one || (!find.keys().isEmpty() && Collections.disjoint(find.slots(), read)))
        && find.checks().stream().allMatch(check -> Collections.disjoint(check.slots(), joined));
  }

  private void lead(Find find, List<Node.Check> ofJob, List<Node.Check> others) {
    if (find.fact() == ValueType.JOB) {
      Given.Reader job = given -> given.job;
      for (Node.Check check : find.checks()) {
        if (check.slots().isEmpty()) {
          ofJob.add(Checks.ofJob(check));
        } else {
          others.add(Checks.ofGiven("job", job, List.of(check), readers, slots));
        }
      }
      find.slots().forEach(slot -> readers.put(slot, job));
    } else if (find.keys().size() == 1) {
      String name = find.keys().get(0);
      Given.Reader metric = places.metric(name);
      others.add(Checks.ofGiven(name, metric, find.checksBesideKey(), readers, slots));
      find.slots().forEach(slot -> readers.put(slot, metric));
    } else {
      List<List<Node.Check>> choices = new ArrayList<>();
      for (String name : find.keys()) {
        choices.add(
            List.of(Checks.ofGiven(name, places.metric(name), find.checks(), readers, slots)));
      }
      others.add(Checks.anyOf(choices, true));
    }
  }

  private static boolean mergeable(Find find) {
    return find.fact() != ValueType.METRIC
        && find.checks().stream().allMatch(check -> check.slots().isEmpty());
  }

  private static Find merge(ValueType fact, List<Find> finds) {
    if (finds.size() == 1) {
      return finds.get(0);
    }
    Set<String> keys = new TreeSet<>();
    finds.forEach(find -> keys.addAll(find.keys()));
    Node.Check any = Checks.anyOf(finds.stream().map(Find::checks).toList(), true);
    return new Find(fact, List.copyOf(keys), List.of(any), List.of());
  }
}
