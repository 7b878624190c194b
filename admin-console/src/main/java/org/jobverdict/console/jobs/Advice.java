package org.jobverdict.console.jobs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A conclusion's advice.
 *
 * @param paste the lines for a job script in which it ends; empty if there are none
 */
public record Advice(String words, String paste) {
  private static final Pattern DIRECTIVES =
      Pattern.compile("(?m)(?:^|(?<=: ))#SBATCH( -\\S+)++(\\n#SBATCH( -\\S+)++)*+\\z");

  public static Advice of(String text) {
    String whole = text.strip();
    Matcher found = DIRECTIVES.matcher(whole);
    return found.find()
        ? new Advice(whole.substring(0, found.start()).strip(), found.group())
        : new Advice(whole, "");
  }
}
