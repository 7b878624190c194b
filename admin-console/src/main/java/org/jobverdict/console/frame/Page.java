package org.jobverdict.console.frame;

/** What a template shows. The template takes the {@link Visit} as "visit", and this as "page". */
public interface Page {
  /** Under src/main/jte, such as {@code jobs/job.jte}. */
  String template();
}
