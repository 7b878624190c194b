package org.jobverdict.facts.trace;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.Times;
import org.jspecify.annotations.Nullable;

/** The blank-separated fields of one line, numbered from 1 as both formats number them. */
final class TraceFields {
  private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,18}(?:\\.\\d{0,18})?");

  private final List<String> fields = new ArrayList<>();

  TraceFields(String line) {
    StringTokenizer words = new StringTokenizer(line);
    while (words.hasMoreTokens()) {
      fields.add(words.nextToken());
    }
  }

  int size() {
    return fields.size();
  }

  String get(int field) {
    return fields.get(field - 1);
  }

  /** Null for either format's word for nothing. */
  @Nullable String text(int field) {
    String text = get(field);
    return text.equals("-1") || text.equalsIgnoreCase("[NONE]") ? null : text;
  }

  boolean isNumber(int field) {
    return DECIMAL.matcher(get(field)).matches();
  }

  /** Negative where it is not known. */
  double number(int field) {
    String text = text(field);
    long whole = text == null ? -1 : Numbers.digits(text, 0, text.length());
    if (text == null || whole >= 0) {
      return (double) whole;
    }
    if (!isNumber(field)) {
      throw bad(field, "is not a number");
    }
    return Double.parseDouble(text);
  }

  /** Null unless it is above 0. */
  @Nullable Integer count(int field) {
    double count = number(field);
    if (count > Numbers.MAX_COUNT || count % 1 > 0) {
      throw bad(field, "is not a whole number up to a billion");
    }
    return count > 0 ? Integer.valueOf((int) count) : null;
  }

  @Nullable Long seconds(int field) {
    double seconds = number(field);
    if (seconds > (double) Times.LATEST_SECOND) {
      throw bad(field, "is too large to be a time in seconds");
    }
    return seconds < 0 ? null : Math.round(seconds);
  }

  /** Null for 0, which means never. */
  @Nullable Instant unixTime(int field) {
    Long seconds = seconds(field);
    return seconds == null || seconds == 0 ? null : Instant.ofEpochSecond(seconds);
  }

  BadRecordException bad(int field, String complaint) {
    return BadRecordException.about(get(field), complaint).in("field " + field);
  }
}
