package org.jobverdict.facts.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbered lines of bounded length, with look-ahead. */
public final class Lines {
  /** Room for a job script at Slurm's default limit. */
  public static final int MAX_LINE_BYTES = 4 << 20;

  public static final String TOO_LONG = "the line is longer than the limit of 4 MiB";

  /** Gives lines in order. */
  public interface Source {
    /** Null at the end. */
    @Nullable Line read() throws IOException;
  }

  private final Source source;
  private final List<Line> ahead = new ArrayList<>();
  private long aheadLength;

  public Lines(InputStream in) {
    this(new LineCutter(in));
  }

  public Lines(Source source) {
    this.source = source;
  }

  /** The next line, or null at the end. */
  public @Nullable Line next() throws IOException {
    if (ahead.isEmpty()) {
      return source.read();
    }
    Line line = ahead.remove(0);
    aheadLength -= line.text().length();
    return line;
  }

  /** A coming line, 0 being the next; null at the end, or further ahead than a line may be long. */
  public @Nullable Line peek(int index) throws IOException {
    while (ahead.size() <= index) {
      Line line = aheadLength > MAX_LINE_BYTES ? null : source.read();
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
}
