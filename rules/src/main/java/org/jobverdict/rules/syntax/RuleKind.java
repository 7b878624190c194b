package org.jobverdict.rules.syntax;

import java.util.Locale;

/** What a rule produces, which its one call on {@code verdict} decides. */
public enum RuleKind {
  INDICATOR,
  TAG,
  CONCLUSION,
  EXCUSE,
  /** Made by a cluster rule, which sees no job. */
  SUGGESTION;

  /** The name in lower case. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
