package org.jobverdict.facts.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a person probably meant. */
public final class Spelling {
  private static final int MAX_EDITS = 3;
  private static final int SHORTEST_PREFIX = 3;
  private static final LevenshteinDistance DISTANCE = new LevenshteinDistance(MAX_EDITS);

  private Spelling() {}

  /** The {@link #suggestion} or, if no name is close, all of them after words such as "It has". */
  public static String suggestionOrAll(String word, Collection<String> candidates, String lead) {
    String suggestion = suggestion(word, candidates);
    return suggestion.isEmpty()
        ? " " + lead + " " + String.join(", ", candidates) + "."
        : suggestion;
  }

  /** A sentence to append to a message, with its leading blank; empty if no name is close. */
  public static String suggestion(String word, Collection<String> candidates) {
    String typed = word.toLowerCase(Locale.ROOT);
    String best = null;
    int fewest = Math.min(MAX_EDITS, (typed.length() + 2) / 3) + 1;
    // Every name that starts with the word counts as one edit away, so length settles ties.
    Comparator<String> nearest =
        Comparator.comparingInt(name -> Math.abs(name.length() - word.length()));
    for (String candidate : candidates.stream().sorted().sorted(nearest).toList()) {
      String name = candidate.toLowerCase(Locale.ROOT);
      int edits = DISTANCE.apply(typed, name);
      if (edits != 0 && typed.length() >= SHORTEST_PREFIX && name.startsWith(typed)) {
        edits = 1;
      }
      if (edits >= 0 && edits < fewest) {
        best = candidate;
        fewest = edits;
      }
    }
    return best == null ? "" : " Did you mean \"" + best + "\"?";
  }
}
