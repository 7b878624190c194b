package org.jobverdict.facts.trace;

import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/** What the lines of one kind of trace mean. */
interface TraceJobs {
  int fields();

  default void comment(String text, long line) throws UnreadableInputException {}

  /** Null for a line that stands for no job. */
  JobRecord.@Nullable Builder job(TraceFields fields, String cluster);
}
