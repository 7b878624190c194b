package org.jobverdict.rules.parse;

/** Takes errors or warnings as they are found. */
public interface Faults {
  /** An empty file means the whole rule set, and line 0 the whole file. */
  void add(String file, int line, String message);
}
