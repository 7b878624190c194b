package org.jobverdict.service.influx;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jobverdict.service.series.SeriesMapping;
import org.jobverdict.service.series.SeriesRule;
import org.jobverdict.service.series.ValueKind;

/** A measurement with the rules that read it, and the InfluxQL that asks for it. */
record Measurement(String name, List<SeriesRule> rules) {

  /** Those that give a series with a wanted name, in order of their own. */
  static List<Measurement> of(SeriesMapping mapping, Predicate<String> wanted) {
    return mapping.rules().stream()
        .filter(rule -> wanted.test(rule.definition().name()))
        .collect(
            Collectors.groupingBy(
                rule -> rule.definition().measurement(), TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group -> new Measurement(group.getKey(), group.getValue()))
        .toList();
  }

  /** The tag by which all of its series belong to a job; empty if some are a node's. */
  String jobTag() {
    List<String> tags = rules.stream().map(rule -> rule.definition().jobTag()).distinct().toList();
    return tags.size() == 1 ? tags.get(0) : "";
  }

  /** Whether the mean of several points says what they say, only coarser. */
  boolean averages() {
    return jobTag().isEmpty()
        && rules.stream().allMatch(rule -> rule.definition().kind() == ValueKind.INTERVAL_MEAN);
  }

  /**
   * A statement without its GROUP BY.
   *
   * @param function from a field, quoted, to what is selected of it
   * @param tags must have these values. Slurm's plugin cannot add any, so a job's may lack them.
   */
  String select(UnaryOperator<String> function, Map<String, String> tags, List<String> conditions) {
    List<String> all = new ArrayList<>(conditions);
    tags.forEach(
        (tag, value) -> {
          String equal = tag(tag) + " = " + quoted('\'', value);
          all.add(jobTag().isEmpty() ? equal : "(" + equal + " OR " + tag(tag) + " = '')");
        });
    String columns =
        rules.stream()
            .flatMap(rule -> rule.definition().fields().stream())
            .distinct()
            .map(field -> function.apply(identifier(field)) + " AS " + identifier(field))
            .collect(Collectors.joining(", "));
    return "SELECT "
        + columns
        + " FROM "
        + identifier(name)
        + " WHERE "
        + String.join(" AND ", all);
  }

  /** From one second up to but not including another. */
  static String period(long from, long until) {
    return "time >= " + from + "s AND time < " + until + "s";
  }

  /** The pattern must hold no slash and no line break. */
  static String matching(String tag, String pattern) {
    return tag(tag) + " =~ /^" + pattern + "$/";
  }

  private static String tag(String name) {
    return identifier(name) + "::tag";
  }

  static String identifier(String name) {
    return quoted('"', name);
  }

  private static String quoted(char quote, String text) {
    String inner = text.replace("\\", "\\\\").replace("\n", "\\n");
    return quote + inner.replace(String.valueOf(quote), "\\" + quote) + quote;
  }
}
