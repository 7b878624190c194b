package org.jobverdict.facts.node;

import java.util.Locale;

/** The four groups in which nodes are counted. */
public enum StateGroup {
  ALLOCATED,
  IDLE,
  DOWN,
  OTHER;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
