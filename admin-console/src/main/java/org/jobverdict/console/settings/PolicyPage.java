package org.jobverdict.console.settings;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Page;
import org.jspecify.annotations.Nullable;

/**
 * One policy: its terms, and what it did and would have done.
 *
 * @param stored null for a new one
 * @param problems titles by id, of the active rules
 */
public record PolicyPage(
    @Nullable Stored stored,
    PolicyForm form,
    Map<String, String> problems,
    @Nullable Trial trial,
    @Nullable String error)
    implements Page {

  /** {@code actions} are those on {@code cluster}, which is empty while there is none. */
  public record Stored(
      Policy policy, List<Revision> revisions, String cluster, Items<Action> actions) {}

  /** Who made a version. */
  public record Revision(int version, Instant time, String actor, String action) {}

  /** One step that the policy took, rehearsed or held back. */
  public record Action(
      String job,
      @Nullable Instant submit,
      String user,
      String kind,
      boolean rehearsal,
      Instant time,
      String detail) {}

  /** What some terms would have done to past jobs. */
  public record Trial(
      long jobs,
      long exempt,
      Sums total,
      Sums replayed,
      int warnedUsers,
      List<Job> largest,
      List<Job> resumed,
      List<String> method) {}

  /** Counts of jobs, and the hours saved. */
  public record Sums(
      long covered,
      long warned,
      long cancelled,
      long resumed,
      double savedCoreHours,
      double savedGpuHours) {}

  /** A job that would have been cancelled, with the hours that it had after that. */
  public record Job(
      String cluster,
      String id,
      @Nullable Instant submit,
      String user,
      long cancelledAfterSeconds,
      double coreHours,
      double gpuHours) {}

  @Override
  public String template() {
    return "settings/policy.jte";
  }

  /** Whether the form shows other terms than those that arming would put in force. */
  public boolean unsaved() {
    return stored != null && !form.shows(stored.policy());
  }

  /** A problem that the rules have lost stays on offer while it is ticked. */
  public Map<String, String> choices() {
    Map<String, String> choices = new LinkedHashMap<>(problems);
    form.conclusions().forEach(id -> choices.putIfAbsent(id, "Not in the active rules"));
    return choices;
  }
}
