package org.jobverdict.rules.verdict;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Writes what {@link Instant#toString} does, without its general formatter for whole seconds. */
final class IsoTime {
  private static final long YEAR_10000 = 253_402_300_800L;

  private IsoTime() {}

  static String of(Instant instant) {
    long second = instant.getEpochSecond();
    if (instant.getNano() != 0 || second < 0 || second >= YEAR_10000) {
      return instant.toString();
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
    char[] text = "0000-00-00T00:00:00Z".toCharArray();
    pair(text, 0, time.getYear() / 100);
    pair(text, 2, time.getYear() % 100);
    pair(text, 5, time.getMonthValue());
    pair(text, 8, time.getDayOfMonth());
    pair(text, 11, time.getHour());
    pair(text, 14, time.getMinute());
    pair(text, 17, time.getSecond());
    return new String(text);
  }

  private static void pair(char[] text, int at, int value) {
    text[at] = (char) ('0' + value / 10);
    text[at + 1] = (char) ('0' + value % 10);
  }
}
