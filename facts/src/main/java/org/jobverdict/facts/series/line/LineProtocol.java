package org.jobverdict.facts.series.line;

import java.util.HashMap;
import java.util.Map;
import org.jobverdict.facts.text.BadRecordException;
import org.jspecify.annotations.Nullable;

/** Reads {@code measurement,tag=value field=1,field=2 time}. A bad line costs only itself. */
public final class LineProtocol {
  /** In characters. */
  public static final int MAX_LINE = 1 << 16;

  /** Each line that a bad string ran over is read again, which this keeps cheap. */
  private static final int MAX_BREAKS = 100;

  /** Takes what was read. Lines count from 1. */
  public interface Listener {
    void point(int line, Point point);

    void bad(int line, String complaint);
  }

  private final String text;
  private int at;
  private int limit;
  private int breaks;

  private LineProtocol(String text) {
    this.text = text;
    at = text.startsWith("\uFEFF") ? 1 : 0;
  }

  public static void read(String text, Listener listener) {
    new LineProtocol(text.replace("\r\n", "\n").replace('\r', '\n')).readAll(listener);
  }

  private void readAll(Listener listener) {
    for (int line = 1; at < text.length(); line += 1 + breaks) {
      int start = at;
      limit = start + MAX_LINE;
      breaks = 0;
      Point point = null;
      try {
        skipBlanks();
        if (peek() != '\n' && peek() != '#') {
          point = point();
        }
      } catch (BadRecordException e) {
        listener.bad(line, String.valueOf(e.getMessage()));
        at = start;
        breaks = 0;
      }
      if (point != null) {
        listener.point(line, point);
      }
      int end = text.indexOf('\n', at);
      at = end < 0 ? text.length() : end + 1;
    }
  }

  private Point point() {
    String measurement = word(false);
    if (measurement.isEmpty()) {
      throw new BadRecordException("the measurement is missing");
    }
    Map<String, String> tags = new HashMap<>();
    while (take(',')) {
      String key = key("tag");
      if (tags.put(key, present(key, word(false))) != null) {
        throw BadRecordException.about(key, "is given twice as a tag");
      }
    }
    skipBlanks();
    if (peek() == '\n') {
      throw new BadRecordException("there are no fields");
    }
    Map<String, String> fields = new HashMap<>();
    do {
      String key = key("field");
      fields.put(key, present(key, peek() == '"' ? string() : word(false)));
    } while (take(','));
    return new Point(measurement, tags, fields, time());
  }

  private String key(String what) {
    String key = word(true);
    if (key.isEmpty() || !take('=')) {
      throw BadRecordException.about(key, "is not a " + what + " of the form name=value");
    }
    return key;
  }

  private static String present(String key, String value) {
    if (value.isEmpty()) {
      throw BadRecordException.about(key, "has no value");
    }
    return value;
  }

  private @Nullable Long time() {
    skipBlanks();
    String word = word(false);
    skipBlanks();
    if (peek() != '\n') {
      throw new BadRecordException("there is more after the time; is a space not escaped?");
    }
    try {
      return word.isEmpty() ? null : Long.valueOf(word);
    } catch (NumberFormatException e) {
      throw BadRecordException.about(word, "is not a time in whole units since 1970");
    }
  }

  /** Up to a comma, a blank or, for a key, an equals sign. A backslash escapes only those. */
  private String word(boolean key) {
    int start = at;
    boolean escaped = false;
    for (char c = peek(); c != ',' && c != '\n' && !blank(c) && !(key && c == '='); c = peek()) {
      at++;
      if (c == '\\' && (take(',') || take(' ') || take('='))) {
        escaped = true;
      }
    }
    String word = text.substring(start, at);
    return escaped ? word.replace("\\,", ",").replace("\\ ", " ").replace("\\=", "=") : word;
  }

  /** With its quotes and escapes. Telegraf leaves line breaks in it as they are. */
  private String string() {
    int start = at++;
    while (!take('"')) {
      if (at >= text.length() || (peek() == '\n' && ++breaks > MAX_BREAKS)) {
        throw new BadRecordException("a string has no closing quote");
      }
      if (!take('\\')) {
        at++;
      } else if (peek() == '"' || peek() == '\\') {
        at++;
      }
    }
    if (peek() != ',' && peek() != '\n' && !blank(peek())) {
      throw new BadRecordException("a string has no closing quote, or one too many");
    }
    return text.substring(start, at);
  }

  private void skipBlanks() {
    while (blank(peek())) {
      at++;
    }
  }

  private static boolean blank(char c) {
    return c == ' ' || c == '\t';
  }

  private boolean take(char wanted) {
    boolean there = peek() == wanted;
    if (there) {
      at++;
    }
    return there;
  }

  /** The text ends as a line does. */
  private char peek() {
    if (at > limit) {
      throw new BadRecordException("the line is longer than " + MAX_LINE + " characters");
    }
    return at < text.length() ? text.charAt(at) : '\n';
  }
}
