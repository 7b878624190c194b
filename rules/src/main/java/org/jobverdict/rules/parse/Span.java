package org.jobverdict.rules.parse;

/** A stretch of a file's characters, from {@code start} up to but not including {@code end}. */
public record Span(int start, int end) {

  public String in(String text) {
    return text.substring(start, end);
  }

  public boolean holds(Span other) {
    return start <= other.start && other.end <= end;
  }
}
