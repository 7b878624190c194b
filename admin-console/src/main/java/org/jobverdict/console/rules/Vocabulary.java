package org.jobverdict.console.rules;

import java.util.List;
import java.util.Locale;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.ValueType;

/** The words, units and icons in which the rule language is put to people. */
public final class Vocabulary {
  /** A value of a list, with its label. */
  public record Choice(String value, String label) {}

  public static final List<Choice> REDUCTIONS =
      List.of(
          new Choice("avg", "average"),
          new Choice("min", "lowest value"),
          new Choice("max", "peak"),
          new Choice("avgMin", "average of the lowest node"),
          new Choice("avgMax", "average of the highest node"));

  public static final List<Choice> OPERATORS =
      List.of(
          new Choice("==", "="),
          new Choice("!=", "≠"),
          new Choice("<", "<"),
          new Choice("<=", "≤"),
          new Choice(">", ">"),
          new Choice(">=", "≥"),
          new Choice("in", "is one of"),
          new Choice("not in", "is none of"),
          new Choice("contains", "contains"),
          new Choice("not contains", "lacks"),
          new Choice("matches", "matches"),
          new Choice("not matches", "does not match"));

  public static final List<Choice> BOUNDS =
      List.of(new Choice("lower", "Low values"), new Choice("upper", "High values"));

  public static final List<Choice> KINDS =
      List.of(new Choice("problem", "Problem"), new Choice("advice", "Advice"));

  public static final List<Choice> SENSES =
      List.of(new Choice("if", "If"), new Choice("unless", "Unless"));

  static final List<String> ICONS =
      List.of(
          ("cpu gpu-card memory hdd ethernet diagram-3 speedometer2 graph-down-arrow hourglass-split"
                  + " moon terminal journal-code rocket-takeoff bug lightning-charge thermometer-half"
                  + " box tag lightbulb exclamation-triangle shield-check")
              .split(" ", -1));

  /** By a word in the id of a rule that names no icon. The first that fits counts. */
  private static final List<Choice> ICON_BY_WORD =
      List.of(
          new Choice("journal-code", "jupyter"),
          new Choice("terminal", "interactive"),
          new Choice("gpu-card", "gpus?"),
          new Choice("memory", "memory|ecc|cache"),
          new Choice("hdd", "disk|io"),
          new Choice("ethernet", "network|packets"),
          new Choice("cpu", "cpu|cores?"),
          new Choice("diagram-3", "nodes?"),
          new Choice("hourglass-split", "time|timeout|long|short"),
          new Choice("bug", "error|failed"),
          new Choice("moon", "idle"));

  private Vocabulary() {}

  public static List<String> metrics() {
    return MetricNames.KNOWN.stream().sorted().toList();
  }

  /** The fields of the job or of a metric that a comparison can name. */
  public static List<FactField> fields(ValueType fact) {
    return FactField.of(fact).stream().filter(field -> !field.key()).toList();
  }

  /** What a comparison's subject is called in a form, such as job.cores. */
  public static String subject(FactField field) {
    return field.fact().label().toLowerCase(Locale.ROOT) + "." + field.name();
  }

  public static List<Choice> choices(List<String> values) {
    return values.stream().map(value -> new Choice(value, value)).toList();
  }

  static String label(List<Choice> choices, String value) {
    return choices.stream()
        .filter(choice -> choice.value().equals(value))
        .map(Choice::label)
        .findFirst()
        .orElse(value);
  }

  /** The annotation is free text, which must not become further classes. */
  public static String drawable(String icon) {
    return icon.matches("[a-z0-9-]+") ? icon : "question-circle";
  }

  /** Its own, or one that suits its id or kind. */
  public static String icon(Rule rule) {
    if (!rule.icon().isEmpty()) {
      return drawable(rule.icon());
    }
    if (rule.kind().equals("excuse") || rule.kind().equals("suggestion")) {
      return rule.kind().equals("excuse") ? "shield-check" : "diagram-3";
    }
    if (rule.file().startsWith("applications/")) {
      return "box";
    }
    return ICON_BY_WORD.stream()
        .filter(icon -> rule.id().matches("(.*-)?(" + icon.label() + ")(-.*)?"))
        .map(Choice::value)
        .findFirst()
        .orElse(
            switch (rule.kind()) {
              case "indicator" -> "speedometer2";
              case "tag" -> "tag";
              default -> rule.text("kind").equals("advice") ? "lightbulb" : "exclamation-triangle";
            });
  }
}
