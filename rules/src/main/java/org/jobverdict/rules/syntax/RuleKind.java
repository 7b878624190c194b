package org.jobverdict.rules.syntax;

import java.util.Locale;

/** What a rule produces, which its one call on {@code verdict} decides. */
public enum RuleKind {
  INDICATOR,
  TAG,
  CONCLUSION,
  EXCUSE;

  /** The name in lower case. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
