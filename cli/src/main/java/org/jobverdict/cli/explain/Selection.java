package org.jobverdict.cli.explain;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.table.JobTable;

/**
 * The jobs that a person means by an id.
 *
 * @param runs of one job, oldest first; or of the parts, in the order of the input
 * @param ofParts whether the id named a whole array or heterogeneous job
 */
public record Selection(List<JobRecord> runs, boolean ofParts) {
  private static final Comparator<JobRecord> OLDEST_FIRST =
      Comparator.comparing(
          job -> Known.first(job.submit(), job.start()),
          Comparator.nullsFirst(Comparator.<Instant>naturalOrder()));

  public Selection {
    runs = List.copyOf(runs);
  }

  /** An array's own number is also the raw id of one task; it then means the whole array. */
  public static Selection of(String id, JobTable table) {
    List<JobRecord> found = table.find(id);
    List<JobRecord> named = found.stream().filter(job -> job.id().equals(id)).toList();
    if (!named.isEmpty()) {
      return oneJob(named);
    }
    if (!found.isEmpty() && found.stream().noneMatch(job -> partOf(id, job.id()))) {
      return oneJob(found);
    }
    List<JobRecord> parts = new ArrayList<>();
    for (int index = 0; index < table.size(); index++) {
      table.runs(index).stream().filter(job -> partOf(id, job.id())).forEach(parts::add);
    }
    boolean several = parts.stream().map(JobRecord::id).distinct().count() > 1;
    return several ? new Selection(parts, true) : oneJob(parts);
  }

  public JobRecord latest() {
    return runs.get(runs.size() - 1);
  }

  private static Selection oneJob(List<JobRecord> runs) {
    return new Selection(runs.stream().sorted(OLDEST_FIRST).toList(), false);
  }

  static boolean partOf(String number, String id) {
    return id.startsWith(number + "_") || id.startsWith(number + "+");
  }
}
