package org.jobverdict.console.settings;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Words;
import org.jspecify.annotations.Nullable;

/** A policy as it is stored. {@code notes} say why it may do less than it says. */
public record Policy(
    String id,
    String title,
    List<String> clusters,
    List<String> conclusions,
    List<String> partitions,
    Duration minimumRunTime,
    Duration window,
    Map<String, List<String>> exempt,
    int warnings,
    Duration grace,
    boolean cancel,
    boolean ownerMayKeep,
    boolean enabled,
    boolean armed,
    int version,
    @Nullable Instant armedSince,
    List<String> notes) {

  public Link page(String rest) {
    return Link.to("/settings/policies/{}" + rest, id);
  }

  /** What it does, in a sentence. */
  public String course() {
    return "After %s of %s, it warns %s%s."
        .formatted(
            Words.duration(window.toSeconds()),
            String.join(" or ", conclusions),
            warnings == 1 ? "once" : "twice",
            cancel
                ? ", and cancels the job "
                    + Words.duration(grace.toSeconds())
                    + " after the last warning"
                : ", and never cancels");
  }

  public String reach() {
    return (clusters.isEmpty() ? "All clusters" : String.join(", ", clusters))
        + (partitions.isEmpty() ? "" : "; partitions " + String.join(", ", partitions));
  }
}
