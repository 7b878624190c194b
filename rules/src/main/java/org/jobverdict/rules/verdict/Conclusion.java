package org.jobverdict.rules.verdict;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A conclusion that matched a job.
 *
 * @param priority the smaller, the more important
 * @param category one of {@link #CATEGORIES} for a problem; null for advice
 * @param advice with the job's figures filled in; may be empty, and may have several lines
 */
public record Conclusion(
    String id, Kind kind, int priority, @Nullable String category, String title, String advice) {

  public static final List<String> CATEGORIES =
      List.of(
          "launch-error", "interactive", "low-cpu", "low-gpu", "jupyter", "non-parallel", "other");

  /** Only a problem makes a job inefficient. */
  public enum Kind {
    PROBLEM,
    ADVICE;

    private final String word = name().toLowerCase(Locale.ROOT);

    /** The spelling in rules and JSON. */
    public String word() {
      return word;
    }
  }
}
