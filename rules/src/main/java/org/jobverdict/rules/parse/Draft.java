package org.jobverdict.rules.parse;

import java.util.List;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.RuleKind;
import org.jspecify.annotations.Nullable;

/**
 * A rule as its own file gives it, before it has met the rule that it may override.
 *
 * @param report holds a count above 0 if any part was refused
 * @param call null for the settings, and where it was refused
 */
record Draft(
    String name,
    int line,
    Report report,
    Annotations annotations,
    List<Condition> conditions,
    @Nullable Call call) {

  /** The call on {@code verdict}. Only an indicator has a value. */
  record Call(RuleKind kind, @Nullable Expression value, String text) {}
}
