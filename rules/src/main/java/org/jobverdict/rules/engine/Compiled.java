package org.jobverdict.rules.engine;

import java.util.List;
import java.util.Set;
import org.jobverdict.rules.syntax.Expression;
import org.jspecify.annotations.Nullable;

/**
 * An expression with its closures. Matching and explaining both run these.
 *
 * @param bounded tests of which one holds if the value draws on an upper bound
 * @param slots the other patterns whose facts it reads
 * @param inputs the fields, variables and functions of the job in it, to quote in explanations
 */
record Compiled(
    Expression source,
    Term term,
    List<Term.Test> bounded,
    Set<Integer> slots,
    List<Compiled> inputs) {

  boolean drawsOnBound(@Nullable Object self, @Nullable Object[] facts) {
    for (Term.Test test : bounded) {
      if (test.holds(self, facts)) {
        return true;
      }
    }
    return false;
  }
}
