package org.jobverdict.facts.json;

import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.States;
import org.jobverdict.facts.text.Times;
import org.jobverdict.facts.text.Tres;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The ways in which Slurm's JSON has spelled values from 21.08 to 25.11. */
public final class SlurmValues {
  private static final double NO_VAL = 0xfffffffeL;
  private static final double INFINITE = 0xffffffffL;
  private static final double UNSET_64_BITS = 0x1p62;

  private SlurmValues() {}

  /** A plain number or {set, infinite, number}; NaN if it is absent, unset or infinite. */
  public static double number(JsonNode value) {
    if (value.isObject()) {
      boolean set = value.path("set").asBoolean(false) && !value.path("infinite").asBoolean(false);
      return set ? number(value.path("number")) : Double.NaN;
    }
    if (value.isMissingNode()
        || value.isNull()
        || (value.isString() && value.asString().isEmpty())) {
      return Double.NaN;
    }
    double number = value.isNumber() ? value.numberValue().doubleValue() : Fields.number(value);
    return number < 0 || number == NO_VAL || number == INFINITE || number >= UNSET_64_BITS
        ? Double.NaN
        : number;
  }

  public static @Nullable String text(JsonNode value) {
    return value.isString() && !value.asString().isBlank() ? value.asString() : null;
  }

  /** Unix seconds, of which 0 means "not yet". */
  static double second(JsonNode value) {
    double second = number(value);
    if (second > (double) Times.LATEST_SECOND) {
      throw BadRecordException.about(value.toString(), "is not a Unix time in seconds");
    }
    return second > 0 ? second : Double.NaN;
  }

  public static @Nullable Instant time(JsonNode value) {
    double second = second(value);
    return Double.isNaN(second) ? null : Instant.ofEpochSecond((long) second);
  }

  /** A word, or from 23.11 a list of a state and its flags. */
  static @Nullable JobState state(JsonNode value) {
    JobState state = null;
    for (JsonNode word : value.isArray() ? value : List.of(value)) {
      JobState next = text(word) == null ? null : flagOrState(word.asString(), state != null);
      // sacct prints these two flags in place of the state that they ride on.
      if (state == null || next == JobState.REQUEUED || next == JobState.RESIZING) {
        state = next;
      }
    }
    return state;
  }

  private static @Nullable JobState flagOrState(String word, boolean flag) {
    return !flag || word.equals("REQUEUED") || word.equals("RESIZING") ? States.parse(word) : null;
  }

  /** The microseconds are a sum of their own, and can exceed a second. */
  static double cpuSeconds(JsonNode time) {
    double total = seconds(time.path("total"));
    double parts = seconds(time.path("user")) + seconds(time.path("system"));
    return total > 0 || Double.isNaN(parts) ? total : parts;
  }

  private static double seconds(JsonNode time) {
    double micros = number(time.path("microseconds"));
    return number(time.path("seconds")) + (micros > 0 ? micros / 1e6 : 0);
  }

  /** The count of one resource in a list of {type, name, count}; NaN if it is not there. */
  static double resource(JsonNode list, String name) {
    for (JsonNode entry : list) {
      if (resourceName(entry).equals(name)) {
        return number(entry.path("count"));
      }
    }
    return Double.NaN;
  }

  static Tres allocation(JsonNode list) {
    StringJoiner text = new StringJoiner(",");
    for (JsonNode entry : list) {
      double count = number(entry.path("count"));
      if (!Double.isNaN(count) && !resourceName(entry).isEmpty()) {
        text.add(resourceName(entry) + "=" + (long) count);
      }
    }
    return Tres.parse(text.toString());
  }

  private static String resourceName(JsonNode entry) {
    String type = entry.path("type").asString("");
    String name = text(entry.path("name"));
    return name == null ? type : type + "/" + name;
  }
}
