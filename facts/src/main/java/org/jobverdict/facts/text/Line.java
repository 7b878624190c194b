package org.jobverdict.facts.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.regex.Pattern;

/** One line of an input, without its ending. */
public final class Line {
  /**
   * A shell prompt, alone or with the command that made the dump, sacct's own remark, or a code
   * fence.
   */
  private static final Pattern TERMINAL_NOISE =
      Pattern.compile(
          "```\\w*|sacct[: ].*|(?:[^|]{0,200}?[$#>%] )(?:\\w+=\\S+ ){0,9}(?:sacct|cat|zcat|curl)(?: .*)?"
              + "|(?:\\(\\S+\\) )?(?:\\[[^\\]]{1,200}\\]|[\\w.-]+@[^\\s|]+)? ?[$#%>] ?");

  private static final int LONGEST_NOISE = 4096;

  private final long number;
  private final byte[] bytes;
  private final String text;
  private final boolean tooLong;

  Line(long number, byte[] bytes, boolean tooLong) {
    this.number = number;
    this.bytes = bytes;
    this.text = new String(bytes, UTF_8);
    this.tooLong = tooLong;
  }

  /** Counted from 1. */
  public long number() {
    return number;
  }

  /** Empty if the line was too long. */
  public String text() {
    return text;
  }

  /** Whether it was past the limit, and so was skipped. */
  public boolean tooLong() {
    return tooLong;
  }

  /** The text between two byte positions, which is how sacct measures its fixed widths. */
  public String byteSlice(int from, int to) {
    int start = Math.min(from, bytes.length);
    return new String(bytes, start, Math.min(to, bytes.length) - start, UTF_8);
  }

  /** The text between two character positions. */
  public String slice(int from, int to) {
    return text.substring(Math.min(from, text.length()), Math.min(to, text.length()));
  }

  public int byteLength() {
    return bytes.length;
  }

  /** This line and the next as one, with the line break between them. */
  public Line joinedWith(Line next) {
    byte[] both = Arrays.copyOf(bytes, bytes.length + 1 + next.bytes.length);
    both[bytes.length] = '\n';
    System.arraycopy(next.bytes, 0, both, bytes.length + 1, next.bytes.length);
    return new Line(number, both, false);
  }

  /** Whether it came along when the input was copied from a terminal. */
  public boolean terminalNoise() {
    return text.length() <= LONGEST_NOISE && TERMINAL_NOISE.matcher(text).matches();
  }
}
