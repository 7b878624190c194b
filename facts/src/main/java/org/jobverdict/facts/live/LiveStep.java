package org.jobverdict.facts.live;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Durations;
import org.jobverdict.facts.text.Tres;

/**
 * A running step, as sstat measures it.
 *
 * @param tasks those that answered
 * @param processes a hash of the ids of its processes; 0 if none is listed
 */
public record LiveStep(String name, int tasks, double cpuSeconds, int processes) {
  public static final String SSTAT_FORMAT = "JobID,NTasks,TRESUsageInTot,Pids";

  private static final Pattern ROW =
      Pattern.compile("(\\d{1,10})\\.([^|]+)\\|(\\d{1,9})\\|([^|]*)\\|([\\d,]*)");

  /**
   * By raw job id, from {@code sstat --parsable2} with {@link #SSTAT_FORMAT}. A step without a
   * figure is left out.
   *
   * @throws BadRecordException without the header
   */
  public static Map<String, List<LiveStep>> read(String output) {
    if (!output.contains(SSTAT_FORMAT.replace(',', '|'))) {
      throw new BadRecordException("its header is missing");
    }
    Map<String, List<LiveStep>> steps = new HashMap<>();
    for (String line : output.lines().toList()) {
      Matcher row = ROW.matcher(line.strip());
      double cpuSeconds = row.matches() ? cpuSeconds(row.group(4)) : Double.NaN;
      if (!Double.isNaN(cpuSeconds)) {
        // Nodes answer in any order.
        List<String> pids = Arrays.stream(row.group(5).split(",")).sorted().toList();
        int processes = row.group(5).isEmpty() ? 0 : pids.hashCode();
        steps
            .computeIfAbsent(row.group(1), id -> new ArrayList<>())
            .add(new LiveStep(row.group(2), Integer.parseInt(row.group(3)), cpuSeconds, processes));
      }
    }
    return steps;
  }

  /** An unmeasured step may show the largest number there is. */
  private static double cpuSeconds(String usage) {
    try {
      return Durations.cpuTime(Tres.parse(usage).get("cpu"));
    } catch (BadRecordException e) {
      return Double.NaN;
    }
  }
}
