package org.jobverdict.console.incidents;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.console.frame.ApiRefusal;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The form for an incident.
 *
 * @param stored null for a new one
 * @param refusal why what was typed was not saved
 */
public record IncidentForm(Reasons reasons, @Nullable Incident stored, @Nullable Refusal refusal)
    implements Page {

  public static final List<String> FIELDS =
      List.of("reason", "title", "description", "severity", "from", "to", "nodes");
  public static final List<String> SEVERITIES = org.jobverdict.facts.job.Incident.SEVERITIES;

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  /**
   * The posted fields that differ from what the form first showed. The others are not sent, so they
   * neither undo someone else's change nor keep a suggestion from growing.
   */
  static Map<String, String> edits(Visit visit) {
    Map<String, String> edits = new HashMap<>();
    for (String name : FIELDS) {
      if (!visit.field(name).equals(visit.field("was-" + name))) {
        edits.put(name, visit.field(name));
      }
    }
    return edits;
  }

  /** As it is typed, with its seconds if it has any. */
  public static String time(Visit visit, @Nullable Instant time) {
    return time == null ? "" : TIME.format(time.atZone(visit.zone())).replaceFirst(":00$", "");
  }

  /** What was typed, or else what is stored. A link may fill in a new incident's fields. */
  public String value(Visit visit, String name) {
    if (stored != null) {
      return visit.field(name, was(visit, name));
    }
    String usual =
        switch (name) {
          case "severity" -> "warning";
          case "from" -> visit.time(visit.now());
          default -> "";
        };
    return visit.field(name, visit.query(name).isEmpty() ? usual : visit.query(name));
  }

  /** What the form first showed of a stored incident. */
  public String was(Visit visit, String name) {
    return stored == null
        ? ""
        : visit.field(
            "was-" + name,
            switch (name) {
              case "reason" -> stored.reason();
              case "title" -> stored.title();
              case "severity" -> stored.severity();
              case "from" -> time(visit, stored.from());
              case "to" -> time(visit, stored.to());
              case "nodes" -> NodeRanges.of(stored.nodes());
              default -> stored.description();
            });
  }

  public @Nullable String error() {
    return refusal == null ? null : StringUtils.capitalize(refusal.getMessage());
  }

  /** The value of aria-invalid, which is left out unless the refusal names that field. */
  public @Nullable String invalid(String name) {
    return refusal instanceof ApiRefusal api
            && api.problem().path("field").asString("").equals(name)
        ? "true"
        : null;
  }

  @Override
  public String template() {
    return "incidents/form.jte";
  }
}
