package org.jobverdict.service.actions;

import java.time.Instant;
import java.util.List;
import org.jobverdict.service.metrics.MetricView;
import org.jspecify.annotations.Nullable;

/**
 * What was known of a run when an action was decided. It is stored under the names of its
 * components, so one may be added, if it may be null, but never renamed.
 *
 * @param from the start of the window
 * @param measuredUntil how far each node and GPU had reported; null if one reported too little
 * @param metrics of the window
 * @param ruleSet the version of the rules that judged the window
 * @param outcome of the window
 * @param title of the policy's problem; null, like its advice, if the window did not show it
 * @param runOutcome of the whole run until then
 */
public record Evidence(
    Instant from,
    Instant to,
    @Nullable Instant measuredUntil,
    List<MetricView> metrics,
    String ruleSet,
    String outcome,
    @Nullable String title,
    @Nullable String advice,
    String runOutcome,
    @Nullable String runConclusion) {

  public Evidence {
    metrics = List.copyOf(metrics);
  }
}
