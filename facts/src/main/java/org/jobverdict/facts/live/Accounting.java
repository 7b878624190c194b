package org.jobverdict.facts.live;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Step;
import org.jobverdict.facts.read.JobReader;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.ReadProblem;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/**
 * One answer of Slurm's accounting.
 *
 * @param problems about the records that were left out
 */
public record Accounting(List<Run> runs, List<String> problems) {
  public static final Accounting NONE = new Accounting(List.of(), List.of());

  /** Only a running job keeps its steps, to which its live CPU time is added. */
  public record Run(JobRecord job, List<Step> steps) {}

  public Accounting {
    runs = List.copyOf(runs);
    problems = List.copyOf(problems);
  }

  /**
   * Reads sacct's text, with Unix times, or slurmrestd's JSON.
   *
   * @param delimiter null for JSON
   * @throws BadRecordException if it is neither
   */
  public static Accounting read(byte[] answer, String cluster, @Nullable String delimiter) {
    List<String> problems = new ArrayList<>();
    JobReader reader =
        new JobReader(
            new ReadOptions(cluster, ZoneOffset.UTC, List.of(), delimiter, null),
            problem -> {
              if (problem.severity() == ReadProblem.Severity.ERROR) {
                problems.add("line " + problem.line() + ": " + problem.message());
              }
            });
    try {
      reader.read("Slurm", new ByteArrayInputStream(answer));
    } catch (IOException | UnreadableInputException e) {
      throw new BadRecordException("it " + e.getMessage());
    }
    JobTable table = reader.table();
    List<Run> runs = new ArrayList<>();
    for (int index = 0; index < table.size(); index++) {
      for (JobRecord job : table.runs(index)) {
        if (job.submit() != null && !placeholder(job)) {
          runs.add(
              new Run(job, job.unfinished() ? since(job.start(), table.steps(index)) : List.of()));
        }
      }
    }
    return new Accounting(runs, problems);
  }

  public List<JobRecord> jobs() {
    return runs.stream().map(Run::job).toList();
  }

  /**
   * When a step reaches slurmdbd before its job, a row owned by root stands in for some seconds.
   */
  private static boolean placeholder(JobRecord job) {
    return "allocation".equals(job.name()) && job.partition() == null;
  }

  private static List<Step> since(@Nullable Instant start, List<Step> steps) {
    return start == null
        ? List.of()
        : steps.stream().filter(step -> step.start() >= (double) start.getEpochSecond()).toList();
  }
}
