package org.jobverdict.console.frame;

import java.util.ArrayList;
import java.util.List;

/** The entries of the menu that a visitor may use. */
public final class Navigation {
  private Navigation() {}

  /** A page names its entry by the label. The icon is one of Bootstrap Icons. */
  public record Entry(String label, String icon, Link link) {}

  public static List<Entry> of(Visit visit) {
    List<Entry> entries = new ArrayList<>();
    String user = visit.caller().user();
    if (visit.cluster() == null) {
      entries.add(new Entry("Overview", "speedometer2", Link.to("/")));
    } else if (user != null) {
      entries.add(new Entry("Jobs", "list-ul", visit.under("/jobs")));
      entries.add(new Entry("Statistics", "bar-chart", visit.under("/users/{}", user)));
    } else {
      entries.add(new Entry("Overview", "speedometer2", visit.under("")));
      entries.add(new Entry("Jobs", "list-ul", visit.under("/jobs")));
      entries.add(new Entry("Availability", "hdd-rack", visit.under("/availability")));
      entries.add(new Entry("Incidents", "exclamation-triangle", visit.under("/incidents")));
      entries.add(new Entry("Reports", "bar-chart", visit.under("/reports")));
    }
    if (visit.admin()) {
      entries.add(new Entry("Rules", "sliders", Link.to("/rules")));
      entries.add(new Entry("Settings", "gear", Link.to("/settings/policies")));
    }
    return entries;
  }

  public static List<Entry> settings() {
    return List.of(
        new Entry("Policies", "shield-check", Link.to("/settings/policies")),
        new Entry("Mail templates", "envelope", Link.to("/settings/templates")),
        new Entry("Logins", "people", Link.to("/settings/accounts")),
        new Entry("Tokens", "key", Link.to("/settings/tokens")),
        new Entry("Audit log", "journal-text", Link.to("/settings/audit")));
  }
}
