package org.jobverdict.facts.json;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import tools.jackson.core.JacksonException;

/** Lets a parser take only so many bytes for one value, however long the whole input is. */
public final class Allowance extends FilterInputStream {
  /** A job with its script, or one step with its nodes. */
  private static final long MAX_BYTES = 8 << 20;

  private long taken;

  public Allowance(InputStream in) {
    super(in);
  }

  /** Throws the cause, if the parser failed because its input did. */
  public static void rethrowFailureOfInput(JacksonException failure) throws IOException {
    if (failure.getCause() instanceof IOException cause && !(cause instanceof Exceeded)) {
      throw cause;
    }
  }

  void renew() {
    taken = 0;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = super.read(bytes, offset, length);
    taken += Math.max(0, count);
    if (taken > MAX_BYTES) {
      throw new Exceeded();
    }
    return count;
  }

  /** The value under the parser is too large. */
  static final class Exceeded extends IOException {
    Exceeded() {
      super("one job or step is larger than the limit of 8 MiB");
    }
  }
}
