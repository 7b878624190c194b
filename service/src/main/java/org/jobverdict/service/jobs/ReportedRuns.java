package org.jobverdict.service.jobs;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.Runs;
import org.jobverdict.facts.job.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Runs as a prolog and an epilog report them. They know no submit time, which identifies a run, and
 * their times are a little late. So such a record keeps its own times in attributes, stands for the
 * run until accounting knows that, and from then on takes accounting's times.
 */
public final class ReportedRuns {
  private static final String PROLOG = "jobverdict.prolog";
  private static final String EPILOG = "jobverdict.epilog";
  private static final Pattern SECONDS = Pattern.compile("\\d{1,11}");

  /** How long after a start the prolog may run, where nothing else shows that they are one. */
  private static final Duration LATE = Duration.ofMinutes(1);

  private record Report(JobRecord job, Instant start, @Nullable Instant end) {}

  private ReportedRuns() {}

  /** The record of a run that was seen to start, and perhaps to end. */
  public static JobRecord of(JobRecord.Builder job, Instant prolog, @Nullable Instant epilog) {
    String start = Long.toString(prolog.getEpochSecond());
    job.attributes =
        epilog == null
            ? Map.of(PROLOG, start)
            : Map.of(PROLOG, start, EPILOG, Long.toString(epilog.getEpochSecond()));
    return timed(job, null, prolog, epilog);
  }

  /** The records of one id, the newest first, made ready for {@link Runs#group}. */
  static List<JobRecord> settle(List<JobRecord> records) {
    List<JobRecord> settled = new ArrayList<>();
    Map<Instant, Report> reports = new TreeMap<>();
    for (JobRecord record : records) {
      Report report = report(record);
      if (report == null) {
        settled.add(record);
      } else {
        reports.merge(report.start(), report, (a, b) -> a.end() == null && b.end() != null ? b : a);
      }
    }
    if (reports.isEmpty()) {
      return records;
    }
    List<JobRecord> open = new ArrayList<>(settled.isEmpty() ? List.of() : Runs.of(settled));
    for (Report report : reports.values()) {
      JobRecord run =
          open.stream()
              .filter(each -> same(each, report))
              .max(Comparator.comparing(ReportedRuns::since))
              .orElse(null);
      if (run == null) {
        settled.add(timed(report.job().toBuilder(), null, report.start(), report.end()));
      } else {
        open.remove(run);
        if (!withdrawn(run)) {
          settled.add(joined(report, run));
        }
      }
    }
    return settled;
  }

  private static @Nullable Report report(JobRecord job) {
    Instant start = time(job, PROLOG);
    // A file that was written from a merged run has the attributes too.
    return start == null
            || (job.state() != null && job.state() != JobState.RUNNING)
            || !job.usage().equals(Usage.NONE)
            || !job.metrics().isEmpty()
        ? null
        : new Report(job, start, time(job, EPILOG));
  }

  private static @Nullable Instant time(JobRecord job, String attribute) {
    String seconds = job.attributes().get(attribute);
    return seconds != null && SECONDS.matcher(seconds).matches()
        ? Instant.ofEpochSecond(Long.parseLong(seconds))
        : null;
  }

  /** Slurm gives each run a new submit time, and moves its start on if nodes have to boot. */
  private static boolean same(JobRecord run, Report report) {
    String user = report.job().user();
    Instant prolog = report.start();
    Instant start = run.startedAt();
    Instant end = run.unfinished() ? null : Known.first(run.endedAt(), run.end());
    if ((user != null && run.user() != null && !user.equals(run.user()))
        || (run.submit() != null && run.submit().isAfter(prolog))) {
      return false;
    }
    if (start == null) {
      return end == null || !end.plus(withdrawn(run) ? Duration.ZERO : LATE).isBefore(prolog);
    }
    if (start.isAfter(prolog)) {
      return run.submit() != null || report.end() == null || start.isBefore(report.end());
    }
    return !start.plus(LATE).isBefore(prolog) || (end != null && end.isAfter(prolog));
  }

  private static Instant since(JobRecord run) {
    Instant since = Known.first(run.submit(), run.startedAt());
    return since == null ? Instant.MIN : since;
  }

  private static boolean withdrawn(JobRecord run) {
    return run.neverStarted() && !run.unfinished();
  }

  private static JobRecord joined(Report report, JobRecord run) {
    JobRecord.Builder job = report.job().toBuilder();
    if (run.gpus() != null && !run.neverStarted()) {
      job.gpus = run.gpus();
    }
    if (run.unfinished() && (run.submit() != null || run.start() != null)) {
      Instant start = run.start() == null ? report.start() : run.start();
      if (report.end() != null || run.neverStarted()) {
        return timed(job, run.submit(), start, report.end());
      }
    }
    // Without a state or a run time, it only fills in what accounting does not know.
    job.submit = run.submit();
    job.start = run.start();
    job.state = null;
    job.end = null;
    job.elapsedSeconds = null;
    return job.build();
  }

  /** An epilog cannot tell the state: its exit code is 0 after a timeout or a node's failure. */
  private static JobRecord timed(
      JobRecord.Builder job, @Nullable Instant submit, Instant start, @Nullable Instant end) {
    job.submit = submit;
    job.started = true;
    job.start = start;
    job.state = end == null ? JobState.RUNNING : null;
    job.end = end == null || end.isAfter(start) ? end : start;
    job.elapsedSeconds = job.end == null ? 0 : Duration.between(start, job.end).toSeconds();
    return job.build();
  }
}
