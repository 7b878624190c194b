package org.jobverdict.rules.engine;

import java.util.List;
import java.util.Set;
import org.jobverdict.rules.syntax.Condition;

/** A compiled condition. */
sealed interface Node {

  Condition source();

  /**
   * A pattern.
   *
   * @param slot its number within the rule
   * @param bound the values that it gives to variables
   */
  record Match(Condition.Pattern source, int slot, List<Check> checks, List<Compiled> bound)
      implements Node {}

  /** Conditions under a connective. */
  record Group(Condition.Group source, List<Node> parts) implements Node {}

  /**
   * One test of a pattern.
   *
   * @param id the same only for tests that mean the same, which Drools then runs once
   * @param slots the other patterns whose facts it reads
   * @param inputs what an explanation quotes
   * @param keyOnly whether it only compares the name or id with one literal
   */
  record Check(
      String id, Term.Test test, Set<Integer> slots, List<Compiled> inputs, boolean keyOnly) {}
}
