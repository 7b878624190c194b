package org.jobverdict.facts.sacct;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Durations;
import org.jobverdict.facts.text.Hosts;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.States;

/**
 * What a column's values look like. sacct escapes nothing, so these shapes are all that shows where
 * a name with a delimiter in it ends.
 */
enum Kind {
  /** Whatever a user typed, delimiters and line breaks included. */
  TEXT(""),
  ID("_[]-,%+.:"),
  WORD(","),
  STATE(" _"),
  EXIT_CODE(":"),
  TIME("-: /"),
  DURATION("-:._"),
  NUMBER("."),
  HOSTS(",-[] ._"),
  TRES(",=/:.-_"),
  /** A column that is not used, and has no known shape. */
  OTHER(",");

  private static final Set<String> TEXTS =
      Set.of(
          "comment",
          "systemcomment",
          "constraints",
          "workdir",
          "extra",
          "container",
          "stdin",
          "stdout",
          "stderr");
  private static final Set<String> DURATIONS = Set.of("avecpu", "mincpu", "reserved", "planned");
  private static final Pattern EXIT_CODE_SHAPE =
      Pattern.compile("\\d{1,3}(?::\\d{1,3}){1,2}|\\d{1,3}");
  private static final Pattern TIME_SHAPE =
      Pattern.compile("\\d{9,10}|0|.{6,24}\\d:\\d\\d(?::\\d\\d)?[^:]{0,12}(?::\\d\\d)?");
  private static final Pattern NUMBER_SHAPE =
      Pattern.compile("(?i)\\d+(?:[.,]\\d+)?[KMGTPE?]?[cn]?");
  private static final Pattern BARE_NUMBER = Pattern.compile("(?:^|,)\\d+$");
  private static final Pattern WORD_SHAPE = Pattern.compile("[^\\s=]*");
  private static final Pattern TRES_ENTRY = Pattern.compile("[A-Za-z][\\w/:.@-]*=[\\w:.-]+");

  private final String marks;

  Kind(String marks) {
    this.marks = marks;
  }

  static Kind ofUnusedColumn(String key) {
    if (TEXTS.contains(key)) {
      return TEXT;
    }
    if (DURATIONS.contains(key)) {
      return DURATION;
    }
    return key.startsWith("tresusage") ? TRES : key.equals("eligible") ? TIME : OTHER;
  }

  /** Whether Slurm's own values can hold the delimiter, as a TRES list holds commas. */
  boolean canHold(String delimiter) {
    return delimiter.length() == 1 && marks.contains(delimiter);
  }

  boolean fits(String value) {
    if (this == TEXT || Numbers.blank(value)) {
      return this != ID || value.isEmpty();
    }
    try {
      return value.indexOf('\n') < 0 && hasShape(value);
    } catch (BadRecordException e) {
      return false;
    }
  }

  private boolean hasShape(String value) {
    return switch (this) {
      case TEXT, OTHER -> true;
      case ID -> JobId.parse(value) != null;
      case WORD -> WORD_SHAPE.matcher(value).matches();
      case STATE -> States.parse(value) != null;
      case EXIT_CODE -> EXIT_CODE_SHAPE.matcher(value).matches();
      case TIME -> TIME_SHAPE.matcher(value).matches();
      case DURATION -> Durations.cpuTime(value) >= 0;
      case NUMBER -> NUMBER_SHAPE.matcher(value).matches();
      case HOSTS -> Hosts.count(value) >= 0 && !BARE_NUMBER.matcher(value).find();
      case TRES -> isTres(value);
    };
  }

  /** No resource is listed twice, which parts two lists that stand side by side. */
  private static boolean isTres(String value) {
    Set<String> names = new HashSet<>();
    for (String entry : value.split(",", -1)) {
      if (!TRES_ENTRY.matcher(entry).matches()
          || !names.add(entry.substring(0, entry.indexOf('=')))) {
        return false;
      }
    }
    return true;
  }
}
