package org.jobverdict.rules.stats;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jobverdict.rules.verdict.Csv;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Named texts and numbers in order, to be written as a flat JSON object or as CSV. Immutable. */
public final class StatRow {
  public static final StatRow EMPTY = new StatRow(new LinkedHashMap<>());

  private static final JsonMapper JSON =
      JsonMapper.builder().enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN).build();

  private final Map<String, @Nullable Object> fields;

  private StatRow(Map<String, @Nullable Object> fields) {
    this.fields = fields;
  }

  /** With one more field, which holds the value as it prints. */
  public StatRow text(String name, @Nullable Object value) {
    return with(more -> more.put(name, value == null ? null : value.toString()));
  }

  /** With one more field, which holds a number that may have a fraction. */
  public StatRow decimal(String name, BigDecimal value) {
    return with(more -> more.put(name, decimal(value)));
  }

  /** With one more field, which holds a count. */
  public StatRow whole(String name, @Nullable Long value) {
    return with(more -> more.put(name, value));
  }

  /** With some of the sums. */
  public StatRow sums(UserStat stat, Sum... sums) {
    return with(
        more -> {
          for (Sum sum : sums) {
            more.put(
                sum.field(),
                sum.whole() ? stat.get(sum).toBigIntegerExact() : decimal(stat.get(sum)));
          }
        });
  }

  /** With all the sums and percentages. */
  public StatRow figures(UserStat stat) {
    return sums(stat, Sum.values())
        .with(
            more -> {
              for (Measure measure : Measure.values()) {
                BigDecimal percent = stat.efficientPercent(measure);
                more.put(measure.percentField, percent == null ? null : decimal(percent));
              }
            });
  }

  /** One line, without a line break, as are {@link #csv} and {@link #csvHeader}. */
  public String json() {
    return JSON.writeValueAsString(fields);
  }

  public String csv() {
    return Csv.line(fields.values());
  }

  public String csvHeader() {
    return String.join(",", fields.keySet());
  }

  private StatRow with(Consumer<Map<String, @Nullable Object>> addition) {
    Map<String, @Nullable Object> more = new LinkedHashMap<>(fields);
    addition.accept(more);
    return new StatRow(more);
  }

  /** Always with a point, so that a reader gives the field the same type in every row. */
  private static BigDecimal decimal(BigDecimal value) {
    BigDecimal shortest = value.stripTrailingZeros();
    return shortest.setScale(Math.max(1, shortest.scale()));
  }
}
