package org.jobverdict.cli;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.DateOrder;
import org.jobverdict.facts.text.PeriodBounds;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.Spelling;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to read jobs. */
final class ReadingOptions {
  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "The cluster's name. Default: the input's own, else \"default\".")
  private @Nullable String cluster;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description =
          "The zone of times that carry none, and of times shown, such as Europe/Berlin. Default: this system's.")
  private @Nullable String timezone;

  @Option(
      names = "--columns",
      paramLabel = "A,B,...",
      description = "The columns of a dump without a header, as given to sacct --format.")
  private @Nullable String columns;

  @Option(
      names = "--delimiter",
      paramLabel = "C",
      description = "What was given to sacct --delimiter, if it is not recognised.")
  private @Nullable String delimiter;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "dmy or mdy, for dates that a spreadsheet rewrote, such as 03/02/2026.")
  private @Nullable DateOrder dateOrder;

  ReadOptions readOptions() {
    refuseEmpty("--columns", columns);
    List<String> names =
        columns == null
            ? List.of()
            : Arrays.stream(columns.split(",", -1)).map(String::strip).toList();
    try {
      return new ReadOptions(cluster, zone(), names, delimiter, dateOrder);
    } catch (IllegalArgumentException e) {
      throw new Refusal("Wrong usage: " + e.getMessage() + ".");
    }
  }

  /** Adds the flags that were given to the words of a command. */
  void repeatIn(List<String> words) {
    addFlag(words, "--cluster", cluster);
    addFlag(words, "--timezone", timezone);
    addFlag(words, "--columns", columns);
    addFlag(words, "--delimiter", delimiter);
    addFlag(
        words,
        "--date-order",
        dateOrder == null ? null : dateOrder.name().toLowerCase(Locale.ROOT));
  }

  private ZoneId zone() {
    if (timezone == null) {
      return ZoneId.systemDefault();
    }
    try {
      return ZoneId.of(timezone);
    } catch (DateTimeException e) {
      throw new Refusal(
          "--timezone: \""
              + timezone
              + "\" is not a time zone such as UTC, Europe/Berlin or +02:00."
              + Spelling.suggestion(timezone, ZoneId.getAvailableZoneIds()));
    }
  }

  /** One end of a period; null if the flag was not given. */
  static @Nullable Instant time(String flag, @Nullable String text, ZoneId zone, boolean end) {
    try {
      return text == null ? null : PeriodBounds.parse(text, zone, end);
    } catch (DateTimeException e) {
      throw bad(flag, String.valueOf(text), PeriodBounds.COMPLAINT);
    }
  }

  static Refusal bad(String flag, String text, String complaint) {
    return new Refusal(flag + ": " + BadRecordException.quote(text) + " " + complaint + ".");
  }

  static void refuseEmpty(String flag, @Nullable String value) {
    if (value != null && value.isEmpty()) {
      throw new Refusal(flag + " cannot be empty.");
    }
  }

  static void addFlag(List<String> words, String flag, @Nullable Object value) {
    if (value != null) {
      words.add(flag + "=" + value);
    }
  }
}
