package org.jobverdict.cli;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.rules.InvalidRulesException;
import org.jobverdict.rules.RuleError;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jspecify.annotations.Nullable;

/**
 * Where rules come from. Faults are named by the path that the person would open.
 *
 * @param folder null for the built-in rules
 */
record RuleSource(@Nullable Path folder) {
  RuleFiles read() {
    if (folder == null) {
      return RuleFiles.builtIn();
    }
    try {
      return RuleFiles.read(folder);
    } catch (InvalidRulesException e) {
      throw refusal(e);
    } catch (IOException e) {
      String file = e instanceof FileSystemException named ? named.getFile() : folder.toString();
      throw new Refusal(file + ": " + Refusal.cause(e) + ".");
    }
  }

  RuleSet compile(RuleFiles files, Terminal terminal) {
    try {
      RuleSet rules = RuleSet.compile(files);
      rules.warnings().forEach(warning -> terminal.say("warning: " + describe(warning)));
      return rules;
    } catch (InvalidRulesException e) {
      throw refusal(e);
    }
  }

  /** Such as {@code my-rules/gpu/idle.drl:14}. */
  String place(String file, int line) {
    return (folder == null ? file : folder.resolve(file).toString()) + (line > 0 ? ":" + line : "");
  }

  private Refusal refusal(InvalidRulesException invalid) {
    return new Refusal(invalid.errors().stream().map(this::describe).toList());
  }

  String describe(RuleError error) {
    String place = place(error.file(), error.line());
    return place.isEmpty() ? error.message() : place + ": " + error.message();
  }
}
