package org.jobverdict.facts.job;

import java.util.Map;
import java.util.regex.Pattern;

/**
 * How long an unfinished job has been suspended. Its run time leaves that out, and it has no end by
 * which the pause would show, so an attribute keeps it.
 */
public final class Suspension {
  private static final String ATTRIBUTE = "jobverdict.suspended";
  private static final Pattern SECONDS = Pattern.compile("\\d{1,18}");

  private Suspension() {}

  /** The attributes of an unfinished job that was suspended for so long; NaN if it is not known. */
  public static Map<String, String> attributes(double seconds) {
    return seconds >= 1 ? Map.of(ATTRIBUTE, Long.toString((long) seconds)) : Map.of();
  }

  /** 0 for a finished job, and where no pause is known. */
  public static long seconds(JobRecord job) {
    String seconds = job.attributes().getOrDefault(ATTRIBUTE, "");
    return job.unfinished() && SECONDS.matcher(seconds).matches() ? Long.parseLong(seconds) : 0;
  }
}
