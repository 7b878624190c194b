package org.jobverdict.facts.live;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;

/**
 * A job that the controller holds, as it does for some minutes after the end.
 *
 * @param key see {@link #keyOf}
 */
public record Queued(String key, boolean ended) {
  public static final String SQUEUE_FORMAT = "%T,%i";

  private static final Pattern ROW = Pattern.compile("([A-Z_]+),(\\d{1,10}(?:[_+]\\S+)?)");
  private static final Pattern KEY = Pattern.compile("\\d{1,10}(?:[_+]\\d{1,10})?");
  private static final Pattern ENDED =
      Pattern.compile(
          "COMPLETED|CANCELLED|FAILED|TIMEOUT|OUT_OF_MEMORY|NODE_FAIL|BOOT_FAIL|PREEMPTED|DEADLINE");

  static Queued of(String id, String state) {
    return new Queued(keyOf(id), ENDED.matcher(state).matches());
  }

  /** What Slurm is asked for to find a job: its id or, for waiting tasks, that of their array. */
  public static String keyOf(String id) {
    int range = id.indexOf("_[");
    return range < 0 ? id : id.substring(0, range);
  }

  /** Whether Slurm can be asked for it. */
  public static boolean isKey(String key) {
    return KEY.matcher(key).matches();
  }

  /** Reads squeue with {@link #SQUEUE_FORMAT} and a header, without which it is not believed. */
  public static List<Queued> read(String output) {
    List<String> lines =
        output.lines().map(String::strip).dropWhile(line -> !line.equals("STATE,JOBID")).toList();
    if (lines.isEmpty()) {
      throw new BadRecordException("its header is missing");
    }
    List<Queued> queue = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      Matcher row = ROW.matcher(line);
      if (row.matches()) {
        queue.add(of(row.group(2), row.group(1)));
      } else if (!line.isEmpty()) {
        throw BadRecordException.about(line, "is not a state and a job id");
      }
    }
    return queue;
  }
}
