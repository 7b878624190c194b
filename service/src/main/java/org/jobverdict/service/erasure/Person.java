package org.jobverdict.service.erasure;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** A user who is being erased, and the name that takes the place of theirs. */
final class Person {
  static final Pattern PSEUDONYM = Pattern.compile("erased-[0-9a-f]{12}");

  private static final SecureRandom RANDOM = new SecureRandom();
  private static final String LETTER = "[\\p{L}\\p{N}_]";

  private final String name;
  private final String pseudonym;
  private final Pattern word;

  Person(String name) {
    this.name = name;
    pseudonym = "erased-" + HexFormat.of().toHexDigits(RANDOM.nextLong(), 12);
    // Neither "annex" nor "ann-marie" nor "jo.ann" is "ann".
    word =
        Pattern.compile(
            "(?=%2$s)(?<!%1$s)(?<!%1$s[.-])%2$s(?![.-]?%1$s)"
                .formatted(LETTER, Pattern.quote(name)),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  String name() {
    return name;
  }

  String pseudonym() {
    return pseudonym;
  }

  /** Whether the name stands in it as a word, in any letter case. */
  boolean isNamedIn(String text) {
    return word.matcher(text).find();
  }

  String renamedIn(String text) {
    return word.matcher(text).replaceAll(pseudonym);
  }
}
