package org.jobverdict.facts.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.States;
import org.jspecify.annotations.Nullable;

/**
 * Whose run a job id stands for at this moment, as the controller has it.
 *
 * @param id such as {@code 7}, {@code 7_3} or {@code 7+1}
 * @param start of a waiting job, an estimate or null
 */
public record ControllerJob(
    String id,
    String rawId,
    JobState state,
    @Nullable Instant submit,
    @Nullable Instant start,
    long uid,
    String user) {
  /** No field holds text that a job's owner chooses. */
  public static final String SQUEUE_FORMAT = "%i@%A@%T@%V@%S@%U@%u";

  private static final String HEADER = "JOBID@JOBID@STATE@SUBMIT_TIME@START_TIME@UID@USER";
  private static final Pattern ROW =
      Pattern.compile("(\\d[^@]*)@(\\d{1,10})@([A-Z_]+)@([^@]+)@([^@]+)@(\\d{1,10})@(.+)");

  /** Reads squeue with {@link #SQUEUE_FORMAT}, Unix times and a header, which it insists on. */
  public static List<ControllerJob> read(String output) {
    List<String> lines =
        output.lines().map(String::strip).dropWhile(line -> !line.equals(HEADER)).toList();
    if (lines.isEmpty()) {
      throw new BadRecordException("its header is missing");
    }
    List<ControllerJob> jobs = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      Matcher row = ROW.matcher(line);
      if (row.matches()) {
        jobs.add(
            new ControllerJob(
                row.group(1),
                row.group(2),
                state(row.group(3)),
                time(row.group(4)),
                time(row.group(5)),
                Long.parseLong(row.group(6)),
                row.group(7)));
      } else if (!line.isEmpty()) {
        throw BadRecordException.about(line, "is not a job with its state, times and user");
      }
    }
    return jobs;
  }

  public boolean heterogeneous() {
    return id.contains("+");
  }

  /** The task that started last keeps its array's number, which to Slurm means every task. */
  public boolean hasNumberOfItsArray() {
    return id.startsWith(rawId + "_");
  }

  static JobState state(String word) {
    JobState state = States.parse(word);
    if (state == null) {
      throw new BadRecordException("a job has no state");
    }
    return state;
  }

  private static @Nullable Instant time(String text) {
    if (text.matches("\\d{1,11}")) {
      return Instant.ofEpochSecond(Long.parseLong(text));
    }
    if (!text.matches("N/A|Unknown|None|NONE")) {
      throw BadRecordException.about(text, "is not a Unix time in seconds");
    }
    return null;
  }
}
