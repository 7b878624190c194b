package org.jobverdict.rules.forms;

import java.util.ArrayList;
import java.util.List;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.parse.RuleParser;
import org.jobverdict.rules.syntax.Rule;
import org.jspecify.annotations.Nullable;

/**
 * Files as the language's own parser reads them.
 *
 * @param error the first, without its place, which means nothing to someone who filled in a form
 */
record Parsed(RuleFiles files, List<Rule> rules, @Nullable String error) {

  static Parsed of(RuleFiles files) {
    List<String> errors = new ArrayList<>();
    List<Rule> rules =
        RuleParser.parse(
                files.rules(),
                (file, line, message) -> errors.add(message),
                (file, line, warning) -> {})
            .rules();
    return new Parsed(files, rules, errors.isEmpty() ? null : errors.get(0));
  }

  RuleForms forms() {
    return new RuleForms(files, rules);
  }
}
