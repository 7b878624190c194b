package org.jobverdict.rules.forms;

import java.util.Map;
import org.jobverdict.rules.InvalidRulesException;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Shorthands for the tests of forms. */
final class Forms {
  static final JsonMapper JSON = new JsonMapper();

  private Forms() {}

  static RuleSet compile(RuleFiles files) {
    try {
      return RuleSet.compile(files);
    } catch (InvalidRulesException e) {
      throw new AssertionError(e.getMessage() + "\n" + files.rules(), e);
    }
  }

  static RuleForms of(RuleFiles files) {
    return RuleForms.of(files, compile(files));
  }

  static RuleForms of(String drl) {
    return of(RuleFiles.of(Map.of("a.drl", drl)));
  }

  /** With single quotes for double ones. */
  static JsonNode json(String text) {
    return JSON.readTree(text.replace('\'', '"'));
  }
}
