package org.jobverdict.cli.terminal;

import org.jobverdict.rules.verdict.Outcome;

/** Emphasis. It only ever repeats what the words say. */
public enum Style {
  PLAIN(""),
  STRONG("1"),
  FAINT("2"),
  GOOD("32"),
  BAD("31"),
  DOUBTFUL("33"),
  NEUTRAL("36");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  public static Style of(Outcome outcome) {
    return switch (outcome) {
      case EFFICIENT -> GOOD;
      case INEFFICIENT -> BAD;
      case EXCUSED -> NEUTRAL;
      case UNKNOWN -> DOUBTFUL;
    };
  }

  String apply(String text) {
    return this == PLAIN ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
  }
}
