package org.jobverdict.cli.terminal;

import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Keeps users' text from steering a terminal. Control characters and marks that reorder or hide
 * text are spelt out as JSON spells them, so escaped JSON still means the same.
 */
public final class SafeText {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\p{L}\\p{N}_@%+=:,./-]+");
  private static final int ZERO_WIDTH_NON_JOINER = 0x200c;
  private static final int ZERO_WIDTH_JOINER = 0x200d;

  private SafeText() {}

  /** Text that stays on one line. */
  public static String line(String text) {
    return escape(text, false);
  }

  /** Text that keeps its line feeds. */
  public static String lines(String text) {
    return escape(text, true);
  }

  /** One argument of a command that a person may paste into a shell. */
  public static String shellWord(String text) {
    return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** How many columns of a terminal the text takes. */
  static int width(String text) {
    return text.codePoints().map(SafeText::width).sum();
  }

  /** The text, or as much of it as fits beside an ellipsis. */
  static String cut(String text, int columns) {
    return width(text) <= columns ? text : text.substring(0, fitting(text, columns - 1)) + "…";
  }

  /** The length of the longest beginning that fits. */
  static int fitting(String text, int columns) {
    int end = 0;
    int used = 0;
    while (end < text.length()) {
      int codePoint = text.codePointAt(end);
      used += width(codePoint);
      if (used > columns) {
        break;
      }
      end += Character.charCount(codePoint);
    }
    return end;
  }

  private static int width(int codePoint) {
    if (codePoint < 0x300) {
      return 1;
    }
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean eastAsian =
        Character.isIdeographic(codePoint)
            || (codePoint >= 0x3000 && codePoint <= 0x33ff)
            || (codePoint >= 0xac00 && codePoint <= 0xd7a3)
            || (codePoint >= 0xff01 && codePoint <= 0xff60);
    boolean emoji = codePoint >= 0x1f300 && codePoint <= 0x1faff;
    return eastAsian || emoji ? 2 : 1;
  }

  private static String escape(String text, boolean keepLineFeeds) {
    StringBuilder safe = new StringBuilder();
    int copied = 0;
    int at = 0;
    while (at < text.length()) {
      int codePoint = text.codePointAt(at);
      int next = at + Character.charCount(codePoint);
      boolean printableAscii = codePoint >= ' ' && codePoint <= '~';
      if (!printableAscii && !harmless(codePoint) && !(keepLineFeeds && codePoint == '\n')) {
        safe.append(text, copied, at);
        for (char unit : Character.toChars(codePoint)) {
          safe.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
        copied = next;
      }
      at = next;
    }
    return copied == 0 ? text : safe.append(text, copied, text.length()).toString();
  }

  private static boolean harmless(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      // Persian and Indic spelling needs these two.
      case Character.FORMAT -> codePoint == ZERO_WIDTH_NON_JOINER || codePoint == ZERO_WIDTH_JOINER;
      default -> true;
    };
  }
}
