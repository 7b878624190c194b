package org.jobverdict.facts.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.RecordMerge;
import org.jobverdict.facts.job.Runs;
import org.jobverdict.facts.job.Step;
import org.jobverdict.facts.job.StepFold;
import org.jspecify.annotations.Nullable;

/** Turns the rows that share a job id into runs, giving each step to the run it belongs to. */
final class Rows {
  /** Local times in the hour that repeats in autumn can be read an hour early. */
  private static final double SLACK_SECONDS = 3600;

  sealed interface Row {}

  record JobRow(JobRecord job) implements Row {}

  record StepRow(@Nullable String cluster, Step step) implements Row {}

  private record Run(JobRecord job, List<Step> steps) {
    boolean couldHold(Step step) {
      boolean early =
          job.start() != null
              && step.start() < (double) job.start().getEpochSecond() - SLACK_SECONDS;
      boolean late =
          job.end() != null && step.start() > (double) job.end().getEpochSecond() + SLACK_SECONDS;
      return !early && !late;
    }
  }

  private final Set<String> clusters;
  private final List<Run> runs = new ArrayList<>();
  private final IdentityHashMap<JobRecord, Run> runOfRecord = new IdentityHashMap<>(2);
  private final Map<String, TreeMap<Long, Run>> runsByStart = new HashMap<>();

  private Rows(List<Row> rows) {
    Map<String, List<JobRecord>> byCluster = new LinkedHashMap<>();
    for (Row row : rows) {
      if (row instanceof JobRow jobRow) {
        byCluster
            .computeIfAbsent(jobRow.job().cluster(), cluster -> new ArrayList<>())
            .add(jobRow.job());
      }
    }
    clusters = byCluster.keySet();
    for (List<JobRecord> records : byCluster.values()) {
      Runs.group(records).forEach(this::addRun);
    }
  }

  /** The rows are in the order of the input. */
  static List<JobRecord> fold(List<Row> rows) {
    List<JobRecord> lone = loneRun(rows);
    return lone != null ? lone : new Rows(rows).withSteps(rows);
  }

  /** Nearly every id has one job row and then its steps, which needs none of the maps. */
  private static @Nullable List<JobRecord> loneRun(List<Row> rows) {
    if (!(rows.get(0) instanceof JobRow first)) {
      return null;
    }
    Run run = new Run(first.job(), new ArrayList<>());
    for (int i = 1; i < rows.size(); i++) {
      if (!(rows.get(i) instanceof StepRow row)) {
        return null;
      }
      if (run.couldHold(row.step())) {
        run.steps().add(row.step());
      }
    }
    return new ArrayList<>(List.of(StepFold.fold(run.job(), run.steps())));
  }

  private void addRun(List<JobRecord> records) {
    JobRecord job = RecordMerge.merge(records);
    Run run = new Run(job, new ArrayList<>());
    runs.add(run);
    records.forEach(record -> runOfRecord.put(record, run));
    if (job.start() != null) {
      runsByStart
          .computeIfAbsent(job.cluster(), cluster -> new TreeMap<>())
          .put(job.start().getEpochSecond(), run);
    }
  }

  private List<JobRecord> withSteps(List<Row> rows) {
    Run above = runs.isEmpty() ? null : runs.get(0);
    for (Row row : rows) {
      if (row instanceof JobRow jobRow) {
        above = runOfRecord.get(jobRow.job());
      } else if (row instanceof StepRow stepRow && above != null) {
        Run owner = owner(stepRow, above);
        if (owner != null) {
          owner.steps().add(stepRow.step());
        }
      }
    }
    List<JobRecord> folded = new ArrayList<>(runs.size());
    for (Run run : runs) {
      folded.add(StepFold.fold(run.job(), run.steps()));
    }
    return folded;
  }

  /** The last run to start before the step did or, without times, the one printed above it. */
  private @Nullable Run owner(StepRow row, Run above) {
    Step step = row.step();
    String cluster = clusters.contains(row.cluster()) ? row.cluster() : above.job().cluster();
    boolean aboveFits = above.job().cluster().equals(cluster) && above.couldHold(step);
    TreeMap<Long, Run> started = runsByStart.get(cluster);
    if (Double.isNaN(step.start())
        || started == null
        || (aboveFits && above.job().start() == null)) {
      return aboveFits ? above : null;
    }
    Map.Entry<Long, Run> latest = started.floorEntry((long) step.start());
    if (latest != null && latest.getValue().couldHold(step)) {
      return latest.getValue();
    }
    return aboveFits ? above : null;
  }
}
