package org.jobverdict.rules.syntax;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A kind of event that cluster rules count. What a rule counts is its evidence. */
public enum Trouble {
  OUTAGE("outages nodesDown longestOutageSeconds"),
  FAILURE("failures failedUsers failedNodes userSpread nodeSpread"),
  LAUNCH_ERROR("launchErrors launchErrorUsers"),
  STALL("stalledJobs stalledUsers stalledNodes"),
  SERVICE("");

  private final String fields;

  Trouble(String fields) {
    this.fields = fields;
  }

  /** Those whose counts the rule reads of one type of fact. */
  public static Set<Trouble> counted(Rule rule, ValueType fact) {
    Set<Trouble> counted = EnumSet.noneOf(Trouble.class);
    for (Trouble trouble : values()) {
      if (Stream.of(trouble.fields.split(" ", -1)).anyMatch(name -> rule.reads(fact, name))) {
        counted.add(trouble);
      }
    }
    return counted;
  }

  /** The spelling in evidence. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  String fields() {
    return fields;
  }
}
