package org.jobverdict.facts.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers distinct texts in the order in which they first appear. */
final class Words {
  /** A string, its array, a map entry and a boxed number, and their slots in the tables. */
  private static final int BYTES_PER_ENTRY = 120;

  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> texts = new ArrayList<>();

  private long bytes;

  long bytes() {
    return bytes;
  }

  int numberOf(String text) {
    Integer number = numbers.get(text);
    if (number == null) {
      number = texts.size();
      numbers.put(text, number);
      texts.add(text);
      bytes += BYTES_PER_ENTRY + text.length();
    }
    return number;
  }

  /** The number of a text that has appeared, or -1. */
  int find(String text) {
    return numbers.getOrDefault(text, -1);
  }

  String get(int number) {
    return texts.get(number);
  }

  int size() {
    return texts.size();
  }
}
