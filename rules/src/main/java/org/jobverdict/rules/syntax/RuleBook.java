package org.jobverdict.rules.syntax;

import java.util.List;
import java.util.Map;

/**
 * The checked rules of a whole set.
 *
 * @param rules by name
 * @param layers for each id, a number above those of all the ids that its rules name
 * @param minimumRunSeconds under this run time, rules see no metric
 */
public record RuleBook(List<Rule> rules, Map<String, Integer> layers, double minimumRunSeconds) {

  /** The reserved name of the rule that holds the settings of the whole set. */
  public static final String SETTINGS = "settings";

  public RuleBook {
    rules = List.copyOf(rules);
    layers = Map.copyOf(layers);
  }
}
