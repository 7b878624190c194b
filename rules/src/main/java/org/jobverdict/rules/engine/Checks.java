package org.jobverdict.rules.engine;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes checks out of others. Each result looks at one fact, and so needs no join. */
final class Checks {
  private Checks() {}

  /** A check of the job alone, as one of the {@link Given}. */
  static Node.Check ofJob(Node.Check check) {
    Term.Test test = check.test();
    return alone(check.id(), (self, facts) -> test.holds(given(self).job, facts));
  }

  /**
   * Whether the {@link Given} has a fact, and that passes the checks.
   *
   * @param name tells the subject from others
   * @param earlier the patterns whose facts the checks may read
   * @param slots the number of the rule's patterns
   */
  static Node.Check ofGiven(
      String name,
      Given.Reader subject,
      List<Node.Check> checks,
      Map<Integer, Given.Reader> earlier,
      int slots) {
    Term.Test[] tests = tests(checks);
    List<Integer> joined =
        checks.stream()
            .flatMap(check -> check.slots().stream())
            .distinct()
            .filter(earlier::containsKey)
            .toList();
    int[] at = joined.stream().mapToInt(Integer::intValue).toArray();
    Given.Reader[] readers = joined.stream().map(earlier::get).toArray(Given.Reader[]::new);
    return alone(
        "given " + name.length() + ":" + name + joined + ids(checks),
        (self, none) -> {
          Object fact = subject.read(given(self));
          if (fact == null) {
            return false;
          }
          @Nullable Object[] facts = at.length == 0 ? none : new Object[slots];
          for (int i = 0; i < at.length; i++) {
            facts[at[i]] = readers[i].read(given(self));
          }
          return all(tests, fact, facts);
        });
  }

  /** Whether a fact passes every check of one of the choices or, if that is not wanted, of none. */
  static Node.Check anyOf(List<List<Node.Check>> choices, boolean wanted) {
    Term.Test[][] tests = choices.stream().map(Checks::tests).toArray(Term.Test[][]::new);
    return alone(
        (wanted ? "any" : "none") + choices.stream().map(Checks::ids).collect(Collectors.joining()),
        (self, facts) -> {
          for (Term.Test[] choice : tests) {
            if (all(choice, self, facts)) {
              return wanted;
            }
          }
          return !wanted;
        });
  }

  private static boolean all(Term.Test[] tests, @Nullable Object fact, @Nullable Object[] facts) {
    for (Term.Test test : tests) {
      if (!test.holds(fact, facts)) {
        return false;
      }
    }
    return true;
  }

  private static Given given(@Nullable Object self) {
    return (Given) Objects.requireNonNull(self);
  }

  private static Term.Test[] tests(List<Node.Check> checks) {
    return checks.stream().map(Node.Check::test).toArray(Term.Test[]::new);
  }

  private static String ids(List<Node.Check> checks) {
    return checks.stream().map(Node.Check::id).collect(Collectors.joining("\n", "\n(", "\n)"));
  }

  private static Node.Check alone(String id, Term.Test test) {
    return new Node.Check(id, test, Set.of(), List.of(), false);
  }
}
