package org.jobverdict.rules.forms;

import java.util.Objects;
import org.jobverdict.rules.parse.Outline;
import org.jobverdict.rules.parse.Span;

/** Rewrites, adds and removes the annotations whose values change. */
final class AnnotationEdits {
  private AnnotationEdits() {}

  static void make(Reading reading, Form wanted, Form defaults, Splices splices) {
    Outline outline = reading.outline();
    Span overrides = outline.annotations().get("overrides");
    // A new annotation follows the one before it: on its line, if both are short.
    int after = overrides == null ? outline.nameEnd() : overrides.end();
    boolean afterShort = overrides != null;
    for (Field field : Field.of(reading.rule())) {
      Span written = outline.annotations().get(field.key);
      Object value = wanted.get(field);
      Object before = reading.form().get(field);
      boolean changed = field.annotation() && !Objects.equals(value, before);
      if (changed
          && (value == null || (before != null && unsaid(field, value, defaults, reading)))) {
        if (written != null) {
          splices.remove(written);
        }
        continue;
      }
      if (changed && value != null) {
        String text = drl(field, value, splices.lineEnd());
        if (written != null) {
          splices.replace(written, text);
        } else if (afterShort && !field.prose()) {
          splices.insert(after, " " + text);
        } else {
          after = splices.pastComment(after);
          splices.insert(after, splices.lineEnd() + Splices.INDENT + text);
        }
        afterShort = !field.prose();
      }
      if (written != null) {
        after = written.end();
        afterShort = !field.prose();
      }
    }
  }

  /** An override keeps only what differs, so that it follows its rule in everything else. */
  private static boolean unsaid(Field field, Object value, Form defaults, Reading reading) {
    return value.equals(defaults.get(field))
        && (reading.rule().overrides() != null || field.prose() || field == Field.DISABLED);
  }

  private static String drl(Field field, Object value, String lineEnd) {
    String argument =
        field.prose()
            ? Literals.prose(field, value.toString(), lineEnd)
            : Literals.value(field, value);
    return "@" + field.key + "(" + argument + ")";
  }
}
