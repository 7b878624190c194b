package org.jobverdict.facts.node.history;

import java.time.Instant;

/** A stretch of time that includes {@code from} and leaves out {@code to}. */
public record Span(long from, long to) {
  /** Wider than any date, yet far enough from overflow to be measured and widened. */
  public static final Span ALWAYS = new Span(Long.MIN_VALUE / 4, Long.MAX_VALUE / 4);

  public static Span of(Instant from, Instant to) {
    return new Span(millis(from), millis(to));
  }

  private static long millis(Instant time) {
    return 1000 * Math.max(ALWAYS.from / 1000, Math.min(ALWAYS.to / 1000, time.getEpochSecond()))
        + time.getNano() / 1_000_000;
  }

  public long length() {
    return Math.max(0, to - from);
  }

  public boolean isEmpty() {
    return to <= from;
  }

  public boolean contains(long time) {
    return from <= time && time < to;
  }

  /** The time that both share, which may be empty. */
  public Span and(Span other) {
    return new Span(Math.max(from, other.from), Math.min(to, other.to));
  }

  /** From the earlier start to the later end. */
  public Span hull(Span other) {
    return new Span(Math.min(from, other.from), Math.max(to, other.to));
  }

  public Instant start() {
    return Instant.ofEpochMilli(from);
  }

  public Instant end() {
    return Instant.ofEpochMilli(to);
  }
}
