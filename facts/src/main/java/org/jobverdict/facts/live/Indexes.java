package org.jobverdict.facts.live;

import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Slurm's bit maps in text, such as {@code 0-3,8}. */
final class Indexes {
  private static final Pattern SPAN = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?");

  private Indexes() {}

  /** Empty if any part of it cannot be read. */
  static NavigableSet<Integer> parse(String list) {
    NavigableSet<Integer> indexes = new TreeSet<>();
    for (String part : list.split(",", -1)) {
      Matcher span = SPAN.matcher(part);
      if (!span.matches()) {
        return new TreeSet<>();
      }
      int from = Integer.parseInt(span.group(1));
      int to = span.group(2) == null ? from : Integer.parseInt(span.group(2));
      if (to < from || (!indexes.isEmpty() && from <= indexes.last())) {
        return new TreeSet<>();
      }
      IntStream.rangeClosed(from, to).forEach(indexes::add);
    }
    return indexes;
  }
}
