package org.jobverdict.rules.parse;

import java.util.Objects;
import org.jobverdict.rules.syntax.Rule;

/** Reports the errors of one file or one rule, and remembers whether there were any. */
final class Report {
  private static final int LONGEST_QUOTE = 60;

  private final Faults faults;
  private final String file;
  private final String prefix;
  private int count;

  Report(Faults faults, String file) {
    this(faults, file, "");
  }

  private Report(Faults faults, String file, String prefix) {
    this.faults = faults;
    this.file = file;
    this.prefix = prefix;
  }

  static Report of(Faults faults, Rule rule) {
    return new Report(faults, rule.file()).forRule(rule.name());
  }

  /** A piece of a rule, short enough for a message and without control characters. */
  static String quote(String text) {
    String line = text.strip().replaceAll("[\\s\\p{Cc}]+", " ");
    return '"'
        + (line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line)
        + '"';
  }

  Report forRule(String name) {
    return new Report(faults, file, "rule " + quote(name) + ": ");
  }

  String file() {
    return file;
  }

  void add(int line, String message) {
    count++;
    if (!message.isEmpty()) {
      faults.add(file, Math.max(0, line), prefix + message);
    }
  }

  void add(int line, Refusal refusal) {
    add(line, Objects.requireNonNull(refusal.getMessage()));
  }

  int count() {
    return count;
  }
}
