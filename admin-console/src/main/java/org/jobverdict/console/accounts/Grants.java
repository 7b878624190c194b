package org.jobverdict.console.accounts;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Visit;

/** The fields that the forms for a login and for a token share. */
public final class Grants {
  /** A role, with what it is for. */
  public record Choice(String role, String meaning) {}

  public static final List<Choice> ROLES =
      List.of(
          new Choice("user", "sees their own jobs"),
          new Choice("portal", "reads all jobs"),
          new Choice("support", "disputes, incidents"),
          new Choice("admin", "does everything"),
          new Choice("ingest", "only sends data"));

  private Grants() {}

  /** As the API takes them. A user's name on the cluster is the given name, unless it is typed. */
  static Map<String, String> typed(Visit visit) {
    String name = visit.field("name").strip();
    String role = visit.field("role");
    String user = visit.field("user").strip();
    Map<String, String> grant = new HashMap<>(Map.of("name", name, "role", role));
    // With another role, the API refuses a user: whoever typed one expects it to limit something.
    if (role.equals("user") || !user.isEmpty()) {
      grant.put("user", user.isEmpty() ? name : user);
    }
    return grant;
  }
}
