package org.jobverdict.console.rules;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One rule, as the API gives it.
 *
 * @param id its name, or that of the rule that it overrides
 * @param tooFree why it has no form, and only annotations; null if it has one
 */
public record Rule(
    String name,
    String id,
    String kind,
    String file,
    String title,
    String description,
    String icon,
    boolean disabled,
    @Nullable String overrides,
    List<String> clusters,
    List<String> partitions,
    JsonNode form,
    @Nullable String tooFree,
    JsonNode annotations,
    String drl) {

  /** A field of its form or annotations; a missing node if it has none. */
  JsonNode get(String field) {
    return (tooFree == null ? form : annotations).path(field);
  }

  public String text(String field) {
    return plain(get(field));
  }

  public List<String> texts(String field) {
    return get(field).valueStream().map(Rule::plain).toList();
  }

  /** Empty for null, and a number without an exponent. */
  static String plain(JsonNode value) {
    if (value.isNumber()) {
      return BigDecimal.valueOf(value.asDouble()).stripTrailingZeros().toPlainString();
    }
    return value.isNull() || value.isMissingNode() ? "" : value.asString();
  }
}
