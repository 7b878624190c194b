package org.jobverdict.service.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Samples with awkward values in place of whole numbers and words. Jazzer changes bytes, and would
 * take hours to come upon these.
 */
final class Variations {
  private static final Pattern NUMBER = Pattern.compile("\\d++");
  private static final Pattern VALUE = Pattern.compile("\"[^\"\n]*+\"|[\\w.]++|\\[[^\\[\\]]*+]");
  private static final Pattern PIECE = Pattern.compile("\\w++\\W?|\\W");
  private static final List<String> NUMBERS =
      List.of(
          ("0 1 -1 00 0.5 60 9999 99999 999999999 2147483647 2147483648 -2147483648 4294967294"
                  + " 9999999999 999999999999999999 9223372036854775807 9223372036854775808"
                  + " -9223372036854775808 1e18 1e308 -1e308 1e-320 1e999 1e999999999 NaN Infinity")
              .split(" "));
  private static final List<String> VALUES =
      List.of(
          ("|null|true|[]|{}|[null]|[[]]|[{}]|{\"a\":null}|\"\"|\" \"|\"x\"|7|-0.0|.nan|.inf|~|Unknown"
                  + "|\"\\u0000\"|\"\\ud800\"|\0|\r|\n|\u00ff|\u00d9\u00a3|\u00f0\u009f\u0098\u0080"
                  + "|\"+999999999-12-31T23:59:59Z\"|\"0000-01-01\"|\"PT9999999999999H\"")
              .split("\\|", -1));

  private Variations() {}

  static void write(List<byte[]> samples, Path folder, int count) throws IOException {
    Random random = new Random();
    for (int i = 0; i < count; i++) {
      String text = new String(any(samples, random), ISO_8859_1);
      do {
        text = vary(text, random);
      } while (random.nextInt(3) == 0);
      Files.writeString(folder.resolve("variation-" + i), text, ISO_8859_1);
    }
  }

  private static String vary(String text, Random random) {
    int way = random.nextInt(10);
    List<MatchResult> places =
        (way < 4 ? NUMBER : way < 9 ? VALUE : PIECE).matcher(text).results().toList();
    if (places.isEmpty()) {
      return text;
    }
    MatchResult place = any(places, random);
    String other =
        switch (way) {
          case 0, 1, 2, 3, 4 -> any(NUMBERS, random);
          case 5, 6, 7 -> any(VALUES, random);
          case 8 -> any(places, random).group();
          default -> place.group().repeat(1 + (2 << random.nextInt(13)) / place.group().length());
        };
    return text.substring(0, place.start()) + other + text.substring(place.end());
  }

  private static <T> T any(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
