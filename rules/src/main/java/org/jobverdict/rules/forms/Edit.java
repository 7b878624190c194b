package org.jobverdict.rules.forms;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.parse.Outline;
import org.jobverdict.rules.syntax.Rule;

/** Rewrites one rule, and trusts the result only once it has been parsed and read back. */
final class Edit {
  private final RuleFiles files;
  private final Reading reading;
  private final Form defaults;

  Edit(RuleFiles files, Reading reading, Form defaults) {
    this.files = files;
    this.reading = reading;
    this.defaults = defaults;
  }

  RuleFiles to(Form wanted) {
    List<Field> changed = reading.form().differences(wanted);
    if (changed.isEmpty()) {
      return files;
    }
    Parsed after = rewritten(wanted);
    String error = after.error();
    if (error != null) {
      throw new InvalidFormException(culprit(wanted, changed, error), error);
    }
    if (!otherRules(after.files()).equals(otherRules(files))) {
      throw new InvalidFormException(keys(changed), "this would change another rule.");
    }
    List<Field> wrong = after.forms().read(reading.rule().name()).form().differences(wanted);
    if (!wrong.isEmpty()) {
      List<Field> asked = wrong.stream().filter(changed::contains).toList();
      throw new InvalidFormException(
          keys(asked.isEmpty() ? changed : asked),
          "this rule's DRL would not read back as what was asked for. Edit its text instead.");
    }
    return after.files();
  }

  private Parsed rewritten(Form wanted) {
    Splices splices = new Splices(reading.file(), reading.outline().comments());
    AnnotationEdits.make(reading, wanted, defaults, splices);
    ConditionEdits.make(reading, wanted, splices);
    Map<String, String> texts = new TreeMap<>(files.files());
    texts.put(reading.rule().file(), splices.apply());
    return Parsed.of(RuleFiles.of(texts));
  }

  /** The field that alone brings the same error, or else all that changed. */
  private String culprit(Form wanted, List<Field> changed, String error) {
    for (Field field : changed.size() == 1 ? List.<Field>of() : changed) {
      if (error.equals(rewritten(reading.form().with(field, wanted.get(field))).error())) {
        return field.key;
      }
    }
    List<Field> bounds = changed.stream().filter(field -> error.contains("@" + field.key)).toList();
    return keys(bounds.isEmpty() ? changed : bounds);
  }

  /** The text of the rules that share the file; no other file is touched. */
  private List<String> otherRules(RuleFiles version) {
    Rule rule = reading.rule();
    String text = version.files().getOrDefault(rule.file(), "");
    return Outline.of(text).stream()
        .map(outline -> outline.name().equals(rule.name()) ? "" : outline.whole().in(text))
        .toList();
  }

  private static String keys(List<Field> fields) {
    return fields.stream().map(field -> field.key).collect(joining(", "));
  }
}
