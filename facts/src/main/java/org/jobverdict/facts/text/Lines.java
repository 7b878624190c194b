package org.jobverdict.facts.text;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbered lines of bounded length, with look-ahead. A line ends in LF, CRLF or CR. */
public final class Lines {
  /** Room for a job script at Slurm's default limit. */
  public static final int MAX_LINE_BYTES = 4 << 20;

  public static final String TOO_LONG = "the line is longer than the limit of 4 MiB";

  private static final int BUFFER_BYTES = 1 << 16;

  private final InputStream in;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final List<Line> ahead = new ArrayList<>();
  private long aheadLength;
  private int position;
  private int limit;
  private long number;
  private boolean afterReturn;

  public Lines(InputStream in) {
    this.in = in;
  }

  /** The next line, or null at the end. */
  public @Nullable Line next() throws IOException {
    if (ahead.isEmpty()) {
      return read();
    }
    Line line = ahead.remove(0);
    aheadLength -= line.text().length();
    return line;
  }

  /** A coming line, 0 being the next; null at the end, or further ahead than a line may be long. */
  public @Nullable Line peek(int index) throws IOException {
    while (ahead.size() <= index) {
      Line line = aheadLength > MAX_LINE_BYTES ? null : read();
      if (line == null) {
        return null;
      }
      ahead.add(line);
      aheadLength += line.text().length();
    }
    return ahead.get(index);
  }

  public void skip(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      next();
    }
  }

  private @Nullable Line read() throws IOException {
    if (afterReturn && fill() && buffer[position] == '\n') {
      position++;
    }
    afterReturn = false;
    ByteArrayOutputStream pieces = null;
    long length = 0;
    while (fill()) {
      int start = position;
      int end = start;
      while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
        end++;
      }
      boolean ended = end < limit;
      afterReturn = ended && buffer[end] == '\r';
      position = ended ? end + 1 : end;
      if (ended && pieces == null) {
        return new Line(++number, Arrays.copyOfRange(buffer, start, end), false);
      }
      pieces = pieces == null ? new ByteArrayOutputStream() : pieces;
      length += end - start;
      if (length <= MAX_LINE_BYTES) {
        pieces.write(buffer, start, end - start);
      }
      if (ended) {
        break;
      }
    }
    if (pieces == null) {
      return null;
    }
    boolean tooLong = length > MAX_LINE_BYTES;
    return new Line(++number, tooLong ? new byte[0] : pieces.toByteArray(), tooLong);
  }

  private boolean fill() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, in.read(buffer));
    }
    return position < limit;
  }
}
