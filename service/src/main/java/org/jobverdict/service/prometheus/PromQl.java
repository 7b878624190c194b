package org.jobverdict.service.prometheus;

import static org.jobverdict.service.settings.Requirements.require;

import java.util.regex.Pattern;

/** The little of the query language that is written or recognised here. */
final class PromQl {
  private static final String LABEL = "[a-zA-Z_]\\w*";
  private static final String TEXT = "(?:\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+')";
  private static final String MATCHER = "\\s*" + LABEL + "\\s*(?:=~|!~|!=|=)\\s*" + TEXT + "\\s*";
  private static final String MATCHERS = MATCHER + "(?:," + MATCHER + ")*";

  /** A metric's name in the first group, and any matchers in the second. */
  static final Pattern SELECTOR =
      Pattern.compile("([a-zA-Z_:][\\w:]*)\\s*(?:\\{(" + MATCHERS + ")?\\})?");

  private PromQl() {}

  static boolean isLabel(String name) {
    return name.matches(LABEL);
  }

  /** Matchers as a site writes them, with or without braces; returned without. */
  static String matchers(String selector) {
    String bare = selector.strip().replaceFirst("(?s)^\\{(.*)\\}$", "$1").strip();
    require(
        bare.isEmpty() || bare.matches(MATCHERS),
        "selector must be label matchers, such as cluster=\"tiger\"");
    return bare;
  }

  /** The pattern must hold no quote and no line break. */
  static String matching(String label, String pattern) {
    return label + "=~\"" + pattern.replace("\\", "\\\\") + "\"";
  }
}
