package org.jobverdict.console.rules;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jobverdict.console.drafts.Version;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The form of a stored rule, of a new one, or of a new override.
 *
 * @param rules all of the version
 * @param source the stored rule, or the one to override; null for a new rule
 * @param fresh whether saving adds a rule
 */
public record FormPage(
    Version version,
    List<Rule> rules,
    String kind,
    @Nullable Rule source,
    boolean fresh,
    Fields fields,
    @Nullable String error)
    implements Page {

  private static final Pattern FAULT =
      Pattern.compile("(?s)(\\w+)(?:\\[(\\d+)][.\\w\\[\\]]*)?: (.*)");
  private static final Map<String, String> LABELS =
      Map.of(
          "conditions", "Comparison",
          "indicators", "Indicator",
          "requiredTags", "Tag",
          "forbiddenTags", "Tag",
          "wholeWords", "Whole words",
          "low", "Low bound",
          "high", "High bound");

  @Override
  public String template() {
    return "rules/form.jte";
  }

  FormPage typed(Fields typed) {
    return new FormPage(version, rules, kind, source, fresh, typed, null);
  }

  FormPage refused(Refusal refusal) {
    return new FormPage(version, rules, kind, source, fresh, fields, complaint(refusal));
  }

  /** With the field at fault called as the form calls it. */
  static String complaint(Refusal refusal) {
    String message = String.valueOf(refusal.getMessage());
    Matcher fault = FAULT.matcher(message);
    if (!fault.matches()) {
      return message;
    }
    String key = fault.group(1);
    String row = fault.group(2);
    if (row == null && key.equals("conditions")) {
      return "Conditions: " + fault.group(3);
    }
    return LABELS.getOrDefault(key, Character.toUpperCase(key.charAt(0)) + key.substring(1))
        + (row == null || key.endsWith("Tags") ? "" : " " + (Integer.parseInt(row) + 1))
        + ": "
        + fault.group(3);
  }

  String name() {
    return fresh || source == null ? fields.get("name").strip() : source.name();
  }

  /** Of the API's PUT for a new rule, and of its PATCH for a stored one. */
  ObjectNode body() {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    if (source == null) {
      body.put("kind", kind).set("form", fields.json());
    } else {
      body.put("overrides", fresh ? source.name() : null)
          .set("form", fields.changesFrom(Fields.of(source)));
    }
    return body;
  }

  public String title() {
    if (source == null) {
      return "New " + kind;
    }
    return fresh ? "Local thresholds for " + source.name() : source.title();
  }

  /**
   * Where it is posted. The version's number keeps a colleague's publication from changing that.
   */
  public Link action() {
    if (source == null) {
      return version.fresh(kind);
    }
    return fresh ? override() : version.rule(source.name());
  }

  public Link override() {
    return Link.to("/rules/{}/new", version.version())
        .with("overrides", source == null ? null : source.name());
  }

  /** Whether the rule stands in for another in some clusters or partitions. */
  public boolean local() {
    return source != null && (fresh || source.overrides() != null);
  }

  public boolean overridable() {
    return source != null && !local() && !kind.equals("suggestion");
  }

  /** Whether the form can show its conditions. */
  public boolean plain() {
    return source == null || source.tooFree() == null;
  }

  public boolean ranked() {
    return kind.equals("conclusion") || kind.equals("excuse");
  }

  public boolean hasConditions() {
    return Stream.of("test", "level", "tag").anyMatch(list -> !fields.rows(list).isEmpty())
        || !(fields.get("keywords") + fields.get("wholeWords")).isEmpty()
        || !otherConditions().isEmpty();
  }

  public List<String> otherConditions() {
    return source == null ? List.of() : source.texts("otherConditions");
  }

  public List<Vocabulary.Choice> ids(String ofKind) {
    return Vocabulary.choices(
        rules.stream()
            .filter(rule -> rule.kind().equals(ofKind) && rule.overrides() == null)
            .map(Rule::id)
            .filter(id -> source == null || !id.equals(source.id()))
            .toList());
  }

  public List<String> icons() {
    return Stream.concat(Vocabulary.ICONS.stream(), Stream.of(fields.get("icon")))
        .filter(icon -> !icon.isEmpty())
        .distinct()
        .toList();
  }

  /** Its overrides, and the rules that name it. */
  public List<Rule> dependants() {
    Rule own = source;
    if (own == null || fresh) {
      return List.of();
    }
    Pattern named = Pattern.compile("\\bid (==|in) (\\([^)]*)?\"" + Pattern.quote(own.id()) + "\"");
    return rules.stream()
        .filter(rule -> own.name().equals(rule.overrides()) || named.matcher(rule.drl()).find())
        .toList();
  }
}
