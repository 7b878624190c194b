package org.jobverdict.service.incidents;

import static org.jobverdict.facts.job.Incident.SEVERITIES;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.Times;
import org.jobverdict.service.web.Fields;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads what a request says of an incident. Whether its reason exists is checked elsewhere. */
final class IncidentBody {
  static final int MAX_DESCRIPTION = 20_000;

  private static final List<String> KEYS =
      List.of("reason", "title", "description", "severity", "from", "to", "nodes");
  private static final JsonMapper JSON = JsonMapper.shared();

  /** The body as OpenAPI shows it. */
  @Schema(name = "IncidentBody")
  record Shape(
      @Schema(example = "cooling-failure") String reason,
      String title,
      @Nullable String description,
      @Schema(allowableValues = {"info", "warning", "critical"}) String severity,
      Instant from,
      @Nullable Instant to,
      @Schema(example = "cn[01-04]") @Nullable String nodes) {}

  private IncidentBody() {}

  /** The whole of an incident, in place of the stored one if there is one. */
  static Particulars whole(JsonNode body, @Nullable Incident stored, ZoneId zone) {
    Fields fields =
        new Fields(body.isObject() ? body.asObject().deepCopy().without("warnings") : body);
    fields.allow(
        KEYS,
        stored == null ? JSON.createObjectNode() : JSON.valueToTree(stored),
        Map.of("status", "confirm and dismiss"));
    String reason = fields.required("reason").toLowerCase(Locale.ROOT);
    Instant from = time(fields, "from", zone);
    if (from == null) {
      throw Fields.bad("from", "is missing.");
    }
    return inOrder(
        new Particulars(
            reason,
            fields.required("title"),
            fields.optional("description", MAX_DESCRIPTION),
            fields.oneOf("severity", SEVERITIES),
            from,
            time(fields, "to", zone),
            nodes(body.path("nodes"))));
  }

  /** The stored incident with the members that the body has; null clears an optional one. */
  static Particulars edits(JsonNode body, Incident stored, ZoneId zone) {
    ObjectNode merged = JSON.valueToTree(stored.particulars());
    new Fields(body).body().forEachEntry(merged::set);
    return whole(merged, stored, zone);
  }

  /** The stored incident, ending at the body's {@code to} or else now. */
  static Particulars closed(JsonNode body, Incident stored, ZoneId zone, Instant now) {
    Fields fields = new Fields(body);
    fields.allow(List.of("to"), JSON.createObjectNode());
    Instant to = time(fields, "to", zone);
    return inOrder(stored.particulars().until(to == null ? now : to));
  }

  private static Particulars inOrder(Particulars said) {
    if (said.to() != null && said.to().isBefore(said.from())) {
      throw Fields.bad("to", said.to() + " lies before from, " + said.from() + ".");
    }
    return said;
  }

  private static @Nullable Instant time(Fields fields, String field, ZoneId zone) {
    String text = fields.optional(field, Fields.MAX_TITLE);
    if (text == null) {
      return null;
    }
    Instant time;
    try {
      time =
          new Times(ReadOptions.in(zone))
              .parse(text.matches("\\d{4}-\\d\\d-\\d\\d") ? text + "T00:00:00" : text);
    } catch (BadRecordException e) {
      time = null;
    }
    if (time == null) {
      throw Fields.bad(
          field, text, "is not a time between 1973 and 2286, such as 2026-03-02T10:00:00Z.");
    }
    return time;
  }

  private static List<String> nodes(JsonNode value) {
    if (value.isMissingNode() || value.isNull()) {
      return List.of();
    }
    if (!value.isString()
        && !(value.isArray()
            && value
                .valueStream()
                .allMatch(item -> item.isString() && !item.asString().isBlank()))) {
      throw Fields.bad("nodes", "must be a host list such as \"cn[01-04]\", or an array of them.");
    }
    String given =
        value.isString()
            ? value.asString()
            : value.valueStream().map(JsonNode::asString).collect(Collectors.joining(","));
    String list = given.strip().replaceAll("\\s++", " ").replaceAll(" ?, ?", ",");
    if (list.isEmpty()) {
      return List.of();
    }
    try {
      return HostList.expand(list).stream().distinct().sorted().toList();
    } catch (IllegalArgumentException e) {
      throw Fields.bad("nodes", given, e.getMessage() + ".");
    }
  }
}
