package org.jobverdict.facts.sacct;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.Step;
import org.jobverdict.facts.text.Names;
import org.jobverdict.facts.text.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * The JobID of a row: {@code 12}, {@code 12_3}, {@code 12+1} or {@code 12_[1-5%2]}, and for a step
 * a dot and its name.
 */
record JobId(String job, @Nullable String step) {
  private static final Pattern RANGE = Pattern.compile("\\d{1,18}_\\[[\\d,:%.-]+[\\]+]?");
  private static final Pattern PART_OF_STEP = Pattern.compile("\\d+\\+\\d*|\\+|tbd");

  /** Null if the text is no id. */
  static @Nullable JobId parse(String text) {
    if (text.indexOf('[') >= 0) {
      return RANGE.matcher(text).matches() ? new JobId(Names.jobId(text), null) : null;
    }
    int dot = text.indexOf('.');
    String job = dot < 0 ? text : text.substring(0, dot);
    int mark = Math.max(job.indexOf('_'), job.indexOf('+'));
    boolean sound =
        Numbers.digits(job, 0, mark < 0 ? job.length() : mark) >= 0
            && (mark < 0 || Numbers.digits(job, mark + 1, job.length()) >= 0);
    if (!sound) {
      return null;
    }
    if (dot < 0) {
      return new JobId(job, null);
    }
    String step = stepName(text.substring(dot + 1).toLowerCase(Locale.ROOT));
    return step == null ? null : new JobId(job, step);
  }

  /** In fixed width, sacct cuts "batch" to "ba+". */
  private static @Nullable String stepName(String name) {
    String start =
        name.length() > 1 && name.endsWith("+") ? name.substring(0, name.length() - 1) : null;
    for (String special : new String[] {Step.BATCH, Step.EXTERN, Step.INTERACTIVE}) {
      if (name.equals(special) || (start != null && special.startsWith(start))) {
        return special;
      }
    }
    return Numbers.digits(name, 0, name.length()) >= 0 || PART_OF_STEP.matcher(name).matches()
        ? name
        : null;
  }
}
