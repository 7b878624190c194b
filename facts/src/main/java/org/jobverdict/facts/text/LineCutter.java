package org.jobverdict.facts.text;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into numbered lines of bounded length. A line ends in LF, CRLF or CR. */
public final class LineCutter implements Lines.Source {
  private static final int BUFFER_BYTES = 1 << 16;

  private final InputStream in;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int position;
  private int limit;
  private long number;
  private boolean afterReturn;

  public LineCutter(InputStream in) {
    this.in = in;
  }

  @Override
  public @Nullable Line read() throws IOException {
    if (afterReturn && fill() && buffer[position] == '\n') {
      position++;
    }
    afterReturn = false;
    ByteArrayOutputStream pieces = null;
    long length = 0;
    while (fill()) {
      int start = position;
      int end = endOfLine(buffer, start, limit);
      boolean ended = end < limit;
      afterReturn = ended && buffer[end] == '\r';
      position = ended ? end + 1 : end;
      if (ended && pieces == null) {
        return new Line(++number, Arrays.copyOfRange(buffer, start, end), false);
      }
      pieces = pieces == null ? new ByteArrayOutputStream() : pieces;
      length += end - start;
      if (length <= Lines.MAX_LINE_BYTES) {
        pieces.write(buffer, start, end - start);
      }
      if (ended) {
        break;
      }
    }
    if (pieces == null) {
      return null;
    }
    boolean tooLong = length > Lines.MAX_LINE_BYTES;
    return new Line(++number, tooLong ? new byte[0] : pieces.toByteArray(), tooLong);
  }

  private static int endOfLine(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] <= '\r' && (bytes[at] == '\n' || bytes[at] == '\r')) {
        return at;
      }
    }
    return to;
  }

  private boolean fill() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, in.read(buffer));
    }
    return position < limit;
  }
}
