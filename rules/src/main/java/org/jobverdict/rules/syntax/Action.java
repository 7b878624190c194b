package org.jobverdict.rules.syntax;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A rule's one call on {@code verdict}, with the annotations that go with it. */
public sealed interface Action {

  RuleKind kind();

  /** What it tells the job's owner, with placeholders unfilled; empty if nothing. */
  default String advice() {
    return "";
  }

  /**
   * {@code verdict.indicate(value)}.
   *
   * @param text the value as written
   * @param upper whether high values raise it, not low ones
   * @param high NaN where an upper-bound indicator has none
   */
  record Indicate(Expression value, String text, boolean upper, double low, double high)
      implements Action {
    @Override
    public RuleKind kind() {
      return RuleKind.INDICATOR;
    }
  }

  /** {@code verdict.tag()}. */
  record Tag() implements Action {
    @Override
    public RuleKind kind() {
      return RuleKind.TAG;
    }
  }

  /**
   * {@code verdict.conclude()}.
   *
   * @param category null unless it is a problem
   * @param advice with its placeholders unfilled
   */
  record Conclude(boolean problem, int priority, @Nullable String category, String advice)
      implements Action {
    @Override
    public RuleKind kind() {
      return RuleKind.CONCLUSION;
    }
  }

  /**
   * {@code verdict.suggest()}.
   *
   * @param priority what a rule with a smaller one has suggested is hidden from this one
   */
  record Suggest(Duration window, String reason, String severity, int priority) implements Action {
    @Override
    public RuleKind kind() {
      return RuleKind.SUGGESTION;
    }
  }

  /** {@code verdict.excuse()}. Of several excuses, the smallest priority is reported. */
  record Excuse(int priority, String advice) implements Action {
    @Override
    public RuleKind kind() {
      return RuleKind.EXCUSE;
    }
  }
}
