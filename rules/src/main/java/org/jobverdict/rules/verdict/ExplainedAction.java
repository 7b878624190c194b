package org.jobverdict.rules.verdict;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a policy did about a run, and on what grounds, as the service tells it.
 *
 * @param kind warning, cancellation, refusal, recovery or keep
 * @param reason the word for what stood in the way, or for who kept the job
 * @param cancelAfter the time before which a warning promised not to cancel
 * @param window null where nothing was measured for it
 * @param mail null if there is none, or the reader may not see it
 */
public record ExplainedAction(
    long id,
    String kind,
    Instant time,
    String policy,
    int policyVersion,
    @Nullable String reason,
    String detail,
    @Nullable String conclusion,
    @Nullable Instant cancelAfter,
    @Nullable JudgedWindow window,
    @Nullable OwnersMail mail) {

  /** Its kind as a heading, such as "Held back". */
  public String heading() {
    return switch (kind) {
      case "warning" -> "Warned";
      case "cancellation" -> "Cancelled";
      case "refusal" -> "Held back";
      case "recovery" -> "Recovered";
      case "keep" -> "Kept";
      default -> kind;
    };
  }

  /**
   * The stretch of the run that was judged.
   *
   * @param measuredUntil how far each node and GPU had reported; null if one reported too little
   * @param ruleSet the version of the rules that judged it
   * @param title of the policy's problem; null, like its advice, if the window did not show it
   */
  public record JudgedWindow(
      Instant from,
      Instant to,
      @Nullable Instant measuredUntil,
      String ruleSet,
      String outcome,
      @Nullable String title,
      @Nullable String advice,
      List<WindowMetric> metrics) {
    public JudgedWindow {
      metrics = List.copyOf(metrics);
    }
  }

  /**
   * A metric of the window, in its own unit.
   *
   * @param coverage the share of the window that was measured, from 0 to 1
   * @param usable whether the rules saw it
   * @param source the name of the source of its series
   */
  public record WindowMetric(
      String name,
      double avg,
      @Nullable Double max,
      boolean atMost,
      double coverage,
      boolean usable,
      String source) {}

  /**
   * The mail to the job's owner.
   *
   * @param state waiting, accepted, failed or withdrawn
   * @param accepted when the mail server took it
   * @param text null, like the subject, until sending was tried; private links are blanked
   */
  public record OwnersMail(
      long id,
      String state,
      @Nullable Instant accepted,
      @Nullable String subject,
      @Nullable String text) {}
}
