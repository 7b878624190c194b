package org.jobverdict.service.incidents;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.node.history.Coverage;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An administrator's note, or a rule's suggestion of one.
 *
 * @param group that of its reason; null if a rule named a reason that is not in the list
 * @param to null while it lasts
 * @param nodes empty for the whole cluster
 * @param rule the one that suggested it, in version {@code ruleSet}
 */
record Incident(
    long id,
    String cluster,
    @Schema(allowableValues = {"suggested", "confirmed", "dismissed"}) String status,
    String reason,
    @Nullable String group,
    String title,
    @Nullable String description,
    @Schema(allowableValues = {"info", "warning", "critical"}) String severity,
    Instant from,
    @Nullable Instant to,
    List<String> nodes,
    String author,
    Instant created,
    Instant updated,
    @Nullable String rule,
    @Nullable String ruleSet,
    @Nullable JsonNode evidence) {

  static final String SUGGESTED = "suggested";
  static final String CONFIRMED = "confirmed";
  static final String DISMISSED = "dismissed";
  static final String DELETED = "deleted";

  boolean confirmed() {
    return status.equals(CONFIRMED);
  }

  /** Whether it awaits confirmation, and a snapshot that still holds showed its trouble. */
  boolean goesOnAt(Instant now) {
    return !confirmed()
        && evidence != null
        && evidence.path("ongoing").asBoolean(false)
        && to != null
        && to.plusMillis(Coverage.HOLD).isAfter(now);
  }

  Particulars particulars() {
    return new Particulars(reason, title, description, severity, from, to, nodes);
  }
}
