package org.jobverdict.console.rules;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jobverdict.console.frame.Words;
import org.jobverdict.facts.job.MetricUnits;
import tools.jackson.databind.JsonNode;

/** A rule's conditions, short enough for the cell of a table. */
public final class Phrases {
  private static final int LONGEST_DRL = 110;

  private Phrases() {}

  /** The levels of an indicator that a rule asks for, or rules out. */
  public record Range(String id, double min, double max, boolean not) {
    public String words() {
      if (min == 0 && max == 1) {
        return not ? "absent" : "any level";
      }
      String levels =
          max == 1
              ? "≥ " + level(min)
              : min == 0 ? "≤ " + level(max) : level(min) + " to " + level(max);
      return not ? "not " + levels : levels;
    }

    /** In hundredths of a bar, and wide enough to be seen. */
    public int start() {
      return (int) Math.min(96, Math.round(100 * min));
    }

    public int width() {
      return (int) Math.max(4, Math.round(100 * max) - start());
    }

    private static String level(double level) {
      return Double.toString(level).replaceFirst("\\.0$", "");
    }
  }

  public static List<Range> ranges(Rule rule) {
    return rule.get("indicators")
        .valueStream()
        .map(
            each ->
                new Range(
                    each.path("id").asString(),
                    each.hasNonNull("min") ? each.get("min").asDouble() : 0,
                    each.hasNonNull("max") ? each.get("max").asDouble() : 1,
                    each.has("not")))
        .toList();
  }

  /** All but its tags, and the indicators that have a column. */
  public static List<String> conditions(Rule rule, List<String> columns) {
    List<String> phrases = new ArrayList<>();
    ranges(rule).stream()
        .filter(range -> !columns.contains(range.id()))
        .forEach(range -> phrases.add(range.id() + " " + range.words()));
    rule.get("conditions").forEach(test -> phrases.add(comparison(test)));
    List<String> words = new ArrayList<>(rule.texts("keywords"));
    words.addAll(rule.texts("wholeWords"));
    if (!words.isEmpty()) {
      phrases.add("mentions " + String.join(" or ", words));
    }
    List<String> free = rule.tooFree() == null ? rule.texts("otherConditions") : when(rule.drl());
    List<String> brief = free.stream().map(Phrases::shortened).toList();
    String all = String.join("", brief);
    if (all.length() <= LONGEST_DRL && !all.contains("$")) {
      phrases.addAll(brief);
    } else {
      phrases.add(phrases.isEmpty() ? "written in DRL" : "more in DRL");
    }
    return phrases;
  }

  /** Such as "instead of low-cpu in partition io". */
  public static String place(Rule rule) {
    List<String> places = new ArrayList<>();
    if (!rule.clusters().isEmpty()) {
      places.add(" on " + String.join(", ", rule.clusters()));
    }
    if (!rule.partitions().isEmpty()) {
      places.add(" in partition " + String.join(", ", rule.partitions()));
    }
    return "instead of " + rule.id() + String.join("", places);
  }

  /** What an indicator reads, such as "cpu, average". */
  public static String value(Rule rule) {
    return rule.tooFree() != null
        ? "written in DRL"
        : rule.text("metric")
            + ", "
            + Vocabulary.label(Vocabulary.REDUCTIONS, rule.text("reduction"));
  }

  /** Where an indicator appears. */
  public static String raised(Rule rule) {
    return lower(rule) ? "under " + bound(rule, "high") : "over " + bound(rule, "low");
  }

  /** Where its level reaches 1. */
  public static String full(Rule rule) {
    if (lower(rule)) {
      return "at " + bound(rule, "low");
    }
    return rule.text("high").isEmpty() ? "at once" : "at " + bound(rule, "high");
  }

  public static boolean lower(Rule rule) {
    return rule.text("bound").equals("lower");
  }

  private static String bound(Rule rule, String field) {
    return amount(rule.get(field), MetricUnits.of(rule.text("metric")));
  }

  private static String comparison(JsonNode test) {
    String field = test.path(test.has("attribute") ? "attribute" : "field").asString();
    String metric = test.path("metric").asString("");
    String subject = metric.isEmpty() ? field : field.equals("avg") ? metric : metric + " " + field;
    JsonNode value = test.path("value");
    String unless = test.has("not") ? "unless " : "";
    if (value.isBoolean()) {
      boolean holds = value.asBoolean();
      return unless
          + switch (field) {
            case "atMost" -> metric + (holds ? " is a bound" : " is exact");
            case "withoutGpus" -> holds ? "no GPUs" : "has GPUs";
            default -> (holds ? "" : "not ") + subject;
          };
    }
    String unit = field.endsWith("Seconds") ? "s" : field.endsWith("Bytes") ? "bytes" : "";
    String its = metric.isEmpty() || field.equals("coverage") ? unit : MetricUnits.of(metric);
    return unless
        + (test.has("field") ? subject.replaceFirst("(Seconds|Bytes)$", "") : subject)
        + " "
        + Vocabulary.label(Vocabulary.OPERATORS, test.path("operator").asString())
        + " "
        + (value.isArray()
            ? value.valueStream().map(each -> amount(each, its)).collect(joining(", "))
            : amount(value, its));
  }

  private static String amount(JsonNode value, String unit) {
    if (value.isNumber() && unit.equals("bytes")) {
      return Words.bytes(value.asDouble());
    }
    if (value.isNumber() && unit.equals("s") && value.asDouble() >= 60) {
      return Words.duration(value.asDouble());
    }
    return Rule.plain(value) + (value.isNumber() && !unit.isEmpty() ? "\u00a0" + unit : "");
  }

  /** The conditions of a rule without a form, if they stand on lines of their own. */
  private static List<String> when(String drl) {
    List<String> lines = drl.lines().map(String::strip).toList();
    int when = lines.indexOf("when");
    int then = lines.lastIndexOf("then");
    return List.of(
        when >= 0 && then > when
            ? String.join(" ", lines.subList(when + 1, then))
            : drl.replaceAll("\\s+", " "));
  }

  /** Tags and indicators by their ids alone, as in the columns beside it. */
  private static String shortened(String drl) {
    return drl.replaceAll("(?:Tag|Indicator)\\(id == \"([\\w.-]+)\"\\)", "$1")
        .replaceAll("Indicator\\(id == \"([\\w.-]+)\", level ([<>=]+ [\\d.]+)\\)", "$1 $2")
        .replaceAll("Metric\\(name == \"([\\w.-]+)\"\\)", "$1 measured")
        .replace("Job(withoutGpus)", "no GPUs")
        .replaceAll("Job\\((\\w+)\\)", "$1")
        .replace(" >= ", " ≥ ")
        .replace(" <= ", " ≤ ");
  }
}
