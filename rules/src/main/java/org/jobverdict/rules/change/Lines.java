package org.jobverdict.rules.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.eclipse.jgit.diff.DiffAlgorithm;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.merge.MergeAlgorithm;
import org.eclipse.jgit.merge.MergeFormatter;
import org.eclipse.jgit.merge.MergeResult;
import org.jspecify.annotations.Nullable;

/** Compares and merges texts by line, as git does. A null text is a file that is not there. */
final class Lines {
  private Lines() {}

  static String unifiedDiff(String file, @Nullable String before, @Nullable String after) {
    RawText a = raw(before);
    RawText b = raw(after);
    ByteArrayOutputStream hunks = new ByteArrayOutputStream();
    try (DiffFormatter formatter = new DiffFormatter(hunks)) {
      formatter.format(algorithm().diff(RawTextComparator.DEFAULT, a, b), a, b);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "--- "
        + (before == null ? "/dev/null" : "a/" + file)
        + "\n+++ "
        + (after == null ? "/dev/null" : "b/" + file)
        + "\n"
        + hunks.toString(UTF_8);
  }

  /** Null if the two changed the same or neighbouring lines in different ways. */
  static @Nullable String merge(String base, String ours, String theirs) {
    MergeResult<RawText> result =
        new MergeAlgorithm(algorithm())
            .merge(RawTextComparator.DEFAULT, raw(base), raw(ours), raw(theirs));
    if (result.containsConflicts()) {
      return null;
    }
    ByteArrayOutputStream merged = new ByteArrayOutputStream();
    try {
      new MergeFormatter().formatMerge(merged, result, List.of("base", "ours", "theirs"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return merged.toString(UTF_8);
  }

  /** The usual fallback takes quadratic time; without it, very repetitive text is one change. */
  private static DiffAlgorithm algorithm() {
    HistogramDiff histogram = new HistogramDiff();
    histogram.setFallbackAlgorithm(null);
    return histogram;
  }

  private static RawText raw(@Nullable String text) {
    return text == null ? RawText.EMPTY_TEXT : new RawText(text.getBytes(UTF_8));
  }
}
