package org.jobverdict.console.jobs;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Navigation;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;

/** Addresses of the pages of jobs and users. */
public final class Places {
  private Places() {}

  public static Link job(Visit visit, String id, @Nullable Instant submit) {
    return visit.under("/jobs/{}", id).with("submit", submit);
  }

  /** The user's year, or their jobs where the visitor may not see it or no path can name it. */
  public static Link user(Visit visit, String user) {
    return user(visit, requireNonNull(visit.cluster()).name(), user);
  }

  /** The same on any cluster. */
  public static Link user(Visit visit, String cluster, String user) {
    boolean visible = visit.staff() || user.equals(visit.caller().user());
    return visible && user.matches("(?!\\.\\.?$)[^/\\\\;%]+")
        ? Link.to("/clusters/{}/users/{}", cluster, user)
        : Link.to("/clusters/{}/jobs", cluster).with("user", user);
  }

  public static Link jobs(Visit visit, String filter, String value) {
    return visit.under("/jobs").with(filter, value);
  }

  public static List<Navigation.Entry> tabs(Visit visit) {
    return List.of(
        new Navigation.Entry("Jobs", "list-ul", visit.under("/jobs")),
        new Navigation.Entry("Disputes", "chat-left-text", visit.under("/disputes")));
  }
}
