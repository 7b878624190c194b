package org.jobverdict.facts.json;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import tools.jackson.core.JacksonException;

/** Lets a parser take only so much for one value, however long the whole input is. */
public final class Allowance extends FilterInputStream {
  /** As a tree, each takes some 80 bytes, though its text may take two. */
  static final int MAX_VALUES = 500_000;

  static final String TOO_MANY_VALUES = "more than the limit of 500,000 values and keys";

  /** A job with its script, or one step with its nodes. */
  private static final long MAX_BYTES = 8 << 20;

  private static final int UNCOUNTED_BYTES = 1 << 15;

  private final String what;
  private long taken;
  private long marks;

  /** What is allowed for, such as "one job or step", begins the complaint. */
  public Allowance(InputStream in, String what) {
    super(in);
    this.what = what;
  }

  /** Throws the cause, if the parser failed because its input did. */
  public static void rethrowFailureOfInput(JacksonException failure) throws IOException {
    if (failure.getCause() instanceof IOException cause && !(cause instanceof Exceeded)) {
      throw cause;
    }
  }

  /** For a value whose whole text is at hand. */
  static boolean tooManyValues(String json) {
    return json.length() > MAX_VALUES
        && json.chars().filter(Allowance::isMark).count() > 2 * MAX_VALUES;
  }

  /** Each object, list, text and key has two of these. Numbers are cheap, and are not counted. */
  private static boolean isMark(int c) {
    return c == '"' || c == '{' || c == '}' || c == '[' || c == ']';
  }

  /** The next value begins. */
  public void renew() {
    taken = 0;
    marks = 0;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = super.read(bytes, offset, length);
    taken += Math.max(0, count);
    if (taken > MAX_BYTES) {
      throw new Exceeded(what + " is larger than the limit of 8 MiB");
    }
    // Usual values end before it pays to count.
    if (taken > UNCOUNTED_BYTES) {
      for (int i = offset; i < offset + count; i++) {
        marks += isMark(bytes[i]) ? 1 : 0;
      }
    }
    if (marks > 2 * MAX_VALUES) {
      throw new Exceeded(what + " has " + TOO_MANY_VALUES);
    }
    return count;
  }

  /** The value under the parser is too large. */
  static final class Exceeded extends IOException {
    Exceeded(String message) {
      super(message);
    }
  }
}
