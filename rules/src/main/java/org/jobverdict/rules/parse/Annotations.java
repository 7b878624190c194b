package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.advice.Advice;
import org.jobverdict.rules.advice.Placeholder;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.verdict.Conclusion;
import org.jspecify.annotations.Nullable;

/** The annotations of one rule. They hold literals, which are read here and never evaluated. */
final class Annotations {
  static final int MAX_PRIORITY = 1_000_000;
  private static final Duration SHORTEST_WINDOW = Duration.ofMinutes(1);
  private static final Duration LONGEST_WINDOW = Duration.ofDays(7);

  private static final List<String> COMMON =
      List.of("title", "description", "icon", "overrides", "disabled");
  private static final List<String> OF_SETTINGS =
      List.of("title", "description", "icon", "minimumRunSeconds");
  private static final List<String> ALL =
      List.of(
          "title",
          "description",
          "icon",
          "overrides",
          "disabled",
          "bound",
          "low",
          "high",
          "priority",
          "kind",
          "category",
          "advice",
          "window",
          "reason",
          "severity",
          "minimumRunSeconds");

  private static final Pattern TEXT =
      Pattern.compile("\\G\\s*(?:\"([^\"]*)\"|'([^']*)')\\s*([+]?)");
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:\\d++(?:[.]\\d*+)?|[.]\\d++)(?:[eE][+-]?\\d++)?[lLdD]?");

  private final Map<String, Object> values = new HashMap<>();
  private final Map<String, Integer> lines = new HashMap<>();

  private Annotations() {}

  static Annotations ofSettings(List<SourceText.Annotation> written, Report report) {
    return read(written, OF_SETTINGS, "the settings", report);
  }

  /** The kind is null where the rule's call was refused. */
  static Annotations of(
      List<SourceText.Annotation> written, @Nullable RuleKind kind, Report report) {
    if (kind == null) {
      return read(written, ALL, "", report);
    }
    List<String> allowed = new ArrayList<>(COMMON);
    allowed.addAll(
        switch (kind) {
          case INDICATOR -> List.of("bound", "low", "high");
          case CONCLUSION -> List.of("priority", "kind", "category", "advice");
          case EXCUSE -> List.of("priority", "advice");
          case SUGGESTION -> List.of("priority", "window", "reason", "severity");
          case TAG -> List.of();
        });
    if (kind == RuleKind.SUGGESTION) {
      allowed.remove("overrides");
    }
    boolean vowel = kind == RuleKind.INDICATOR || kind == RuleKind.EXCUSE;
    return read(written, allowed, (vowel ? "an " : "a ") + kind.word(), report);
  }

  private static Annotations read(
      List<SourceText.Annotation> written, List<String> allowed, String owner, Report report) {
    Annotations read = new Annotations();
    for (SourceText.Annotation annotation : written) {
      String name = annotation.name();
      try {
        if (!ALL.contains(name)) {
          throw new Refusal(
              "there is no annotation " + quote("@" + name) + "." + Spelling.suggestion(name, ALL));
        }
        if (!allowed.contains(name)) {
          throw new Refusal("@" + name + " does not apply to " + owner + ". Remove it.");
        }
        if (read.lines.put(name, annotation.line()) != null) {
          throw new Refusal("@" + name + " is given twice.");
        }
        read.values.put(name, value(name, annotation.argument()));
      } catch (Refusal refusal) {
        report.add(annotation.line(), refusal);
      }
    }
    return read;
  }

  /** These, and the other rule's where these say nothing. Being disabled is not handed on. */
  Annotations inheriting(Annotations other) {
    Annotations merged = new Annotations();
    merged.values.putAll(other.values);
    merged.values.remove("disabled");
    merged.values.putAll(values);
    merged.lines.putAll(lines);
    return merged;
  }

  /** Whether the rule itself gives it. */
  boolean given(String name) {
    return lines.containsKey(name);
  }

  int line(String name, int otherwise) {
    return lines.getOrDefault(name, otherwise);
  }

  String text(String name, String otherwise) {
    return (String) values.getOrDefault(name, otherwise);
  }

  double number(String name, double otherwise) {
    return (Double) values.getOrDefault(name, otherwise);
  }

  @Nullable Duration window() {
    return (Duration) values.get("window");
  }

  boolean disabled() {
    return (Boolean) values.getOrDefault("disabled", false);
  }

  private static Object value(String name, String argument) throws Refusal {
    return switch (name) {
      case "disabled" ->
          argument.isEmpty()
              || Operations.oneOf("@disabled", argument, List.of("true", "false")).equals("true");
      case "low", "high" -> readNumber(name, argument);
      case "priority", "minimumRunSeconds" -> readWhole(name, argument);
      case "bound" ->
          Operations.oneOf("@bound", readText(name, argument), List.of("lower", "upper"));
      case "kind" ->
          Operations.oneOf("@kind", readText(name, argument), List.of("problem", "advice"));
      case "category" ->
          Operations.oneOf("@category", readText(name, argument), Conclusion.CATEGORIES);
      case "window" -> readWindow(readText(name, argument));
      case "severity" ->
          Operations.oneOf("@severity", readText(name, argument), Incident.SEVERITIES);
      case "advice" -> checkAdvice(readText(name, argument));
      default -> readText(name, argument).strip().replaceAll("\\s+", " ");
    };
  }

  private static Duration readWindow(String text) throws Refusal {
    Duration window;
    try {
      window = Duration.parse(text);
    } catch (DateTimeParseException e) {
      throw new Refusal(
          "@window takes an ISO 8601 duration, as in \"PT10M\", \"PT1H\" or \"P1D\".");
    }
    if (window.compareTo(SHORTEST_WINDOW) < 0 || window.compareTo(LONGEST_WINDOW) > 0) {
      throw new Refusal("@window is from a minute, \"PT1M\", to a week, \"P7D\".");
    }
    return window;
  }

  private static String checkAdvice(String advice) throws Refusal {
    List<String> faults = new ArrayList<>();
    for (String word : new Advice(advice).unknownPlaceholders()) {
      faults.add(
          "there is no placeholder "
              + quote("{" + word + "}")
              + "."
              + Spelling.suggestion(word, Placeholder.words()));
    }
    if (!faults.isEmpty()) {
      throw new Refusal(String.join(" Also, ", faults));
    }
    return advice;
  }

  private static double readWhole(String name, String argument) throws Refusal {
    double value = readNumber(name, argument);
    if (value < 0 || value > MAX_PRIORITY || value != Math.rint(value)) {
      throw new Refusal("@" + name + " takes a whole number from 0 to " + MAX_PRIORITY + ".");
    }
    return value;
  }

  private static double readNumber(String name, String argument) throws Refusal {
    double value =
        NUMBER.matcher(argument).matches()
            ? Double.parseDouble(argument.replaceFirst("[lL]$", ""))
            : Double.NaN;
    if (!Double.isFinite(value)) {
      throw new Refusal(
          "@"
              + name
              + " takes one plain number, as in @"
              + name
              + "(60), with no quotes, unit or arithmetic.");
    }
    return value;
  }

  private static String readText(String name, String argument) throws Refusal {
    StringBuilder text = new StringBuilder();
    Matcher literal = TEXT.matcher(argument);
    while (literal.find()) {
      text.append(literal.group(literal.group(1) != null ? 1 : 2));
      if (literal.group(3).isEmpty()) {
        if (literal.end() == argument.length()) {
          return text.toString();
        }
        break;
      }
    }
    throw new Refusal("@" + name + " takes text in quotes, or several such joined by +.");
  }
}
