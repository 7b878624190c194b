package org.jobverdict.facts.text;

import static org.jobverdict.facts.text.BadRecordException.quote;

import org.jspecify.annotations.Nullable;

/** Warns once if one input's jobs of several clusters are all put under a given name. */
public final class ClusterMix {
  private final @Nullable String given;
  private final Problems problems;
  private @Nullable String first;
  private boolean warned;

  public ClusterMix(ReadOptions options, Problems problems) {
    this.given = options.cluster();
    this.problems = problems;
  }

  /** Hears which cluster the job on this line names itself, if any. */
  public void note(long line, @Nullable String own) {
    if (given == null || own == null || own.isEmpty() || warned) {
      return;
    }
    if (first == null) {
      first = own;
    } else if (!first.equals(own)) {
      warned = true;
      problems.warning(
          line,
          "jobs of the clusters %s and %s are all taken for jobs of %s"
              .formatted(quote(first), quote(own), quote(given)));
    }
  }
}
