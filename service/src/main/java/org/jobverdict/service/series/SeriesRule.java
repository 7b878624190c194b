package org.jobverdict.service.series;

import static java.util.Objects.requireNonNullElse;
import static org.jobverdict.service.settings.Requirements.require;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.text.BadRecordException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Makes one named series of some fields of a measurement. */
public final class SeriesRule {
  /** Roll-ups keep single precision, which reaches a little further. */
  private static final double LARGEST = 1e30;

  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,63}");
  private static final Pattern BRACE = Pattern.compile("[{}]");
  private static final Pattern TEMPLATE = Pattern.compile("[^{}]*+(\\{[^{}]++}[^{}]*+)*+");

  /** A share that was computed from others may miss its bound by a rounding error. */
  private static final double SLACK = 0.01;

  /**
   * A rule as it is configured.
   *
   * @param fields are added up, and must all be there
   * @param where for some tags, a regular expression that the value must match; an absent tag is
   *     empty. If it has a group, that stands for the tag in the part.
   * @param part text in which {@code {tag}} stands for a tag's value
   * @param jobTag the tag with a raw job id, for a job's own series; else empty
   * @param min a value is offset + scale × the sum, and is dropped if outside min and max
   */
  public record Definition(
      @DefaultValue("") String name,
      @DefaultValue("") String measurement,
      @DefaultValue("value") List<String> fields,
      @DefaultValue Map<String, String> where,
      @DefaultValue("") String part,
      @DefaultValue("") String jobTag,
      @DefaultValue("gauge") ValueKind kind,
      @DefaultValue("1") double scale,
      @DefaultValue("0") double offset,
      @DefaultValue("0") double min,
      @DefaultValue("1e18") double max) {

    public Definition {
      require(NAME.matcher(name).matches(), "name must be lower-case letters, digits and dashes");
      require(!measurement.isEmpty() && !fields.isEmpty(), "measurement and fields must be given");
      require(TEMPLATE.matcher(part).matches(), "part must have its tags in braces, as in {cpu}");
      require(Double.isFinite(scale + offset) && scale != 0, "scale must be a number, and not 0");
      require(
          -LARGEST <= min && min < max && max <= LARGEST, "min must be under max, within ±1e30");
      where.values().forEach(SeriesRule::pattern);
      fields = List.copyOf(fields);
      where = Map.copyOf(where);
    }
  }

  private final Definition definition;
  private final Map<String, Pattern> where = new HashMap<>();

  /** Text and the names of tags in turn. */
  private final List<String> part;

  SeriesRule(Definition definition) {
    this.definition = definition;
    definition.where().forEach((tag, expression) -> where.put(tag, pattern(expression)));
    part = List.of(BRACE.split(definition.part(), -1));
  }

  public Definition definition() {
    return definition;
  }

  /** Null if the rule is not for a point with these tags. */
  public @Nullable SeriesKey key(String node, Map<String, String> tags) {
    List<String> pieces = new ArrayList<>(part);
    for (int i = 1; i < part.size(); i += 2) {
      pieces.set(i, tags.getOrDefault(part.get(i), ""));
    }
    for (Map.Entry<String, Pattern> condition : where.entrySet()) {
      Matcher match = condition.getValue().matcher(tags.getOrDefault(condition.getKey(), ""));
      if (!match.matches()) {
        return null;
      }
      for (int i = 1; i < part.size() && match.groupCount() > 0; i += 2) {
        if (part.get(i).equals(condition.getKey())) {
          pieces.set(i, requireNonNullElse(match.group(1), ""));
        }
      }
    }
    String job = definition.jobTag().isEmpty() ? "" : tags.get(definition.jobTag());
    return job == null
        ? null
        : new SeriesKey(node, definition.name(), String.join("", pieces), job);
  }

  /** In the unit of the name. Null if a field is absent; NaN if the value is absurd. */
  public @Nullable Double value(Function<String, @Nullable Double> fields) {
    double sum = 0;
    for (String field : definition.fields()) {
      Double number = fields.apply(field);
      if (number == null) {
        return null;
      }
      sum += number;
    }
    double value = definition.offset() + definition.scale() * sum;
    return value >= definition.min() - SLACK && value <= definition.max() + SLACK
        ? Math.max(definition.min(), Math.min(definition.max(), value))
        : Double.NaN;
  }

  static Pattern pattern(String expression) {
    try {
      return Pattern.compile(expression);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          BadRecordException.quote(expression)
              + " is not a regular expression: "
              + e.getDescription());
    }
  }
}
