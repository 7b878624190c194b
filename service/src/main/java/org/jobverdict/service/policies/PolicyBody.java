package org.jobverdict.service.policies;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.Names;
import org.jobverdict.service.web.Fields;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads what a request says of a policy. Whether its conclusions exist is checked elsewhere. */
final class PolicyBody {
  static final int MAX_NAMES = 10_000;

  private static final Duration LONGEST = Duration.ofDays(30);
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Pattern ID = Pattern.compile("[a-z0-9][a-z0-9-]{0,63}");

  /** A name with one of these would match no job, which in an exemption must not go unnoticed. */
  private static final Pattern NO_NAME = Pattern.compile("[,*\\p{Z}\\p{C}]");

  private static final List<String> KEYS = RecordListings.columns(Shape.class);
  private static final JsonMapper JSON = JsonMapper.shared();

  /** The body as OpenAPI shows it. */
  @Schema(name = "PolicyBody")
  record Shape(
      @Schema(example = "idle-cpus") String id,
      @Nullable String title,
      @Nullable List<String> clusters,
      List<String> conclusions,
      @Nullable List<String> partitions,
      @Schema(example = "1h") @Nullable String minimumRunTime,
      @Schema(example = "1h") @Nullable String window,
      @Nullable Exemptions exempt,
      @Schema(example = "1") @Nullable Integer warnings,
      @Schema(example = "1h") @Nullable String grace,
      @Nullable Boolean cancel,
      @Nullable Boolean ownerMayKeep,
      @Nullable Boolean enabled) {}

  private PolicyBody() {}

  /** The whole of a policy, in place of the stored one if there is one. Unarmed, as version 0. */
  static Policy whole(JsonNode body, @Nullable Policy stored) {
    Fields fields =
        new Fields(body.isObject() ? body.asObject().deepCopy().without("notes") : body);
    if (stored != null) {
      checkVersion(body, stored);
    }
    fields.allow(
        KEYS,
        stored == null ? JSON.createObjectNode().put("armed", false) : JSON.valueToTree(stored),
        Map.of("armed", "arm and disarm"));
    String id = id(fields, stored);
    List<String> conclusions = names("conclusions", body.path("conclusions"));
    if (conclusions.isEmpty()) {
      throw Fields.bad("conclusions", "name at least one problem, such as \"no-gpu-use\".");
    }
    return new Policy(
        id,
        fields.optional("title", Fields.MAX_TITLE) == null ? id : fields.required("title"),
        names("clusters", body.path("clusters")),
        conclusions,
        names("partitions", body.path("partitions")),
        duration(fields, "minimumRunTime", 0),
        duration(fields, "window", 1),
        exemptions(body.path("exempt")),
        warnings(body.path("warnings")),
        duration(fields, "grace", 1),
        flag(body, "cancel", false),
        flag(body, "ownerMayKeep", true),
        flag(body, "enabled", true),
        false,
        0,
        null);
  }

  /** The stored policy with the members that the body has. Each list of exemptions is a member. */
  static Policy edits(JsonNode body, Policy stored) {
    ObjectNode merged = JSON.valueToTree(stored);
    new Fields(body)
        .body()
        .forEachEntry(
            (key, value) -> {
              if (key.equals("exempt") && value.isObject()) {
                merged.withObjectProperty(key).setAll(value.asObject());
              } else {
                merged.set(key, value);
              }
            });
    return whole(merged, stored);
  }

  /** Refuses a body that names a version other than the stored one. */
  static void checkVersion(JsonNode body, Policy stored) {
    JsonNode seen = body.path("version");
    if (absent(seen)) {
      return;
    }
    if (!seen.isInt()) {
      throw Fields.bad("version", "must be a whole number.");
    }
    if (seen.intValue() != stored.version()) {
      throw Refusal.conflict(
          "Policy %s is at version %d, not %d; read it again."
              .formatted(stored.id(), stored.version(), seen.intValue()));
    }
  }

  private static String id(Fields fields, @Nullable Policy stored) {
    if (stored != null) {
      String given =
          Objects.requireNonNullElse(fields.optional("id", Fields.MAX_TITLE), stored.id());
      if (!given.equals(stored.id())) {
        throw Fields.bad("id", "cannot be edited; create another policy.");
      }
      return given;
    }
    String id = fields.required("id");
    if (!ID.matcher(id).matches()) {
      throw Fields.bad("id", id, "must be up to 64 small letters, digits and dashes.");
    }
    return id;
  }

  private static Exemptions exemptions(JsonNode value) {
    if (absent(value)) {
      return Exemptions.NONE;
    }
    if (!value.isObject()) {
      throw Fields.bad("exempt", "must be an object such as {\"users\": [\"root\"]}.");
    }
    new Fields(value).allow(RecordListings.columns(Exemptions.class), JSON.createObjectNode());
    return new Exemptions(
        names("exempt.users", value.path("users")),
        names("exempt.accounts", value.path("accounts")),
        names("exempt.qos", value.path("qos")),
        names("exempt.reservations", value.path("reservations")));
  }

  private static List<String> names(String field, JsonNode value) {
    if (absent(value)) {
      return List.of();
    }
    if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isString)) {
      throw Fields.bad(field, "must be an array of texts.");
    }
    if (value.size() > MAX_NAMES) {
      throw Fields.bad(field, "has more than " + MAX_NAMES + " names.");
    }
    List<String> names =
        value.valueStream().map(name -> name.asString().strip()).distinct().toList();
    for (String name : names) {
      if (name.isEmpty() || name.length() > Names.MAX_LENGTH || NO_NAME.matcher(name).find()) {
        throw Fields.bad(
            field,
            name,
            "is not one name; give each by itself, without blanks, commas or patterns.");
      }
    }
    return names;
  }

  private static Duration duration(Fields fields, String field, int leastSeconds) {
    String text = fields.optional(field, Fields.MAX_TITLE);
    if (text == null) {
      return HOUR;
    }
    String complaint =
        "is not a time from " + leastSeconds + "s to 30d with its unit, such as 90m or PT2H.";
    Duration time;
    try {
      time = DurationStyle.detectAndParse(text.toLowerCase(Locale.ROOT), ChronoUnit.SECONDS);
    } catch (IllegalArgumentException e) {
      throw Fields.bad(field, text, complaint);
    }
    // Slurm reads a bare 30 as minutes, so whoever writes it may not mean seconds.
    boolean bare = !time.isZero() && Character.isDigit(text.charAt(text.length() - 1));
    if (bare
        || time.toNanosPart() != 0
        || time.toSeconds() < leastSeconds
        || time.compareTo(LONGEST) > 0) {
      throw Fields.bad(field, text, complaint);
    }
    return time;
  }

  private static int warnings(JsonNode value) {
    if (absent(value)) {
      return 1;
    }
    if (!value.isInt() || value.intValue() < 1 || value.intValue() > 2) {
      throw Fields.bad("warnings", "must be 1 or 2.");
    }
    return value.intValue();
  }

  private static boolean flag(JsonNode body, String field, boolean fallback) {
    JsonNode value = body.path(field);
    if (!absent(value) && !value.isBoolean()) {
      throw Fields.bad(field, "must be true or false.");
    }
    return absent(value) ? fallback : value.booleanValue();
  }

  private static boolean absent(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }
}
