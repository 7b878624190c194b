package org.jobverdict.rules.verdict;

import java.util.Locale;

/** The verdict in one word. */
public enum Outcome {
  /** No problem was found in what was measured. */
  EFFICIENT,
  /** A problem matched. */
  INEFFICIENT,
  /** A problem matched, but something outside the job explains it. */
  EXCUSED,
  /** No problem matched, but too little is known to call the job efficient. */
  UNKNOWN;

  private final String word = name().toLowerCase(Locale.ROOT);

  /** The spelling in JSON and rule tests. */
  public String word() {
    return word;
  }
}
