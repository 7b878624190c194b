package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.ValueType;

/**
 * Writes out a rule's {@code or}s, as Drools itself would. Each branch then has one fixed set of
 * facts, which is what lets a closure find its variables.
 */
final class Branches {

  /** One condition of a branch. */
  sealed interface Step {}

  /**
   * A fact that must be there.
   *
   * @param slots the patterns for which it stands
   */
  record Find(ValueType fact, List<String> keys, List<Node.Check> checks, List<Integer> slots)
      implements Step {
    /** The checks that are left for a fact that is known to have the one key. */
    List<Node.Check> checksBesideKey() {
      // A first check that only names a key is the one from which the key was taken.
      return checks.get(0).keyOnly() ? checks.subList(1, checks.size()) : checks;
    }
  }

  /**
   * Checks of the {@link Given}, which only {@link Compaction} makes.
   *
   * @param readers the patterns for which it stands, by slot
   */
  record Lead(List<Node.Check> checks, Map<Integer, Given.Reader> readers) implements Step {}

  /** Steps that must have a match, or must have none, and that bind nothing outside. */
  record Probe(boolean wanted, List<Step> steps) implements Step {}

  private Branches() {}

  static List<List<Step>> of(List<Node> conditions) {
    List<List<Step>> branches = List.of(List.of());
    for (Node condition : conditions) {
      List<List<Step>> longer = new ArrayList<>();
      List<List<Step>> tails = of(condition);
      for (List<Step> head : branches) {
        for (List<Step> tail : tails) {
          List<Step> joined = new ArrayList<>(head);
          joined.addAll(tail);
          longer.add(joined);
        }
      }
      branches = longer;
    }
    return branches;
  }

  /** Every fact that the steps look for, inside probes too. */
  static Stream<Find> finds(List<Step> steps) {
    return steps.stream()
        .flatMap(
            step ->
                step instanceof Probe probe
                    ? finds(probe.steps())
                    : step instanceof Find find ? Stream.of(find) : Stream.empty());
  }

  private static List<List<Step>> of(Node node) {
    if (node instanceof Node.Match match) {
      Condition.Pattern pattern = match.source();
      return List.of(
          List.of(new Find(pattern.fact(), pattern.keys(), match.checks(), List.of(match.slot()))));
    }
    Node.Group group = (Node.Group) node;
    return switch (group.source().connective()) {
      case AND -> of(group.parts());
      case OR -> group.parts().stream().flatMap(part -> of(part).stream()).toList();
      case NOT ->
          List.of(of(group.parts()).stream().<Step>map(steps -> new Probe(false, steps)).toList());
      case EXISTS ->
          of(group.parts()).stream().map(steps -> List.<Step>of(new Probe(true, steps))).toList();
    };
  }
}
