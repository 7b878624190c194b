package org.jobverdict.facts.node.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.Lines;
import org.jobverdict.facts.text.UnreadableInputException;

/**
 * A cursor on the filled lines of an output that is in memory. Unlike {@link Lines}, it knows
 * whether the last line was ended, and can hand the rest to a JSON parser.
 */
final class Output {
  private static final int BEGINNING_BYTES = 200;

  /** A prompt, alone or with a command, or a code fence. */
  private static final Pattern NOISE =
      Pattern.compile(
          "```\\w*|(?:\\(\\S+\\) )?(?:\\[[^\\]]+\\]|[\\w.-]+@[^\\s|]+)? ?[$#%>](?: .*)?");

  private final byte[] bytes;
  private int start;
  private int end;
  private int next;
  private long line;

  Output(byte[] bytes, int start) {
    this.bytes = bytes;
    this.next = start;
  }

  /** Moves to the next line that holds more than blanks and separators, if there is one. */
  boolean advance() {
    while (next < bytes.length) {
      start = next;
      end = start;
      while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
        end++;
      }
      boolean crlf = end + 1 < bytes.length && bytes[end] == '\r' && bytes[end + 1] == '\n';
      next = end + (crlf ? 2 : 1);
      line++;
      for (int at = start; at < end; at++) {
        if (" \t,;|".indexOf(bytes[at]) < 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** Counted from 1. */
  long line() {
    return line;
  }

  String text() throws UnreadableInputException {
    if (end - start > Lines.MAX_LINE_BYTES) {
      throw new UnreadableInputException(
          "is refused at line " + line + ": " + Lines.TOO_LONG + ".");
    }
    return slice(0, end - start);
  }

  String beginning() {
    return slice(0, BEGINNING_BYTES);
  }

  /** The text between two byte positions, which is how Slurm measures its fixed widths. */
  String slice(int from, int to) {
    int first = start + Math.min(from, end - start);
    return new String(bytes, first, start + Math.min(to, end - start) - first, UTF_8);
  }

  int byteLength() {
    return end - start;
  }

  /** Whether a line break follows this line. */
  boolean ended() {
    return end < bytes.length;
  }

  /** Whether this line came along when the output was copied from a terminal. */
  boolean noise() {
    return end - start <= BEGINNING_BYTES && NOISE.matcher(beginning()).matches();
  }

  /** Everything from the start of this line on. */
  InputStream rest() {
    return new ByteArrayInputStream(bytes, start, bytes.length - start);
  }
}
