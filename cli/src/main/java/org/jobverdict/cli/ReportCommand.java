package org.jobverdict.cli;

import static org.jobverdict.cli.terminal.Figures.count;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jobverdict.cli.input.JobInput;
import org.jobverdict.cli.summary.QueuePage;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.queue.Capacity;
import org.jobverdict.facts.queue.QueueJob;
import org.jobverdict.facts.queue.QueuePeriod;
import org.jobverdict.facts.queue.QueueReport;
import org.jobverdict.facts.queue.QueueTally;
import org.jobverdict.facts.queue.QueueText;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints the queue report of the jobs in some files. */
@Command(
    name = "report",
    description = "Shows how long jobs waited, how busy the cluster was, and the queue over time.",
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  jobverdict report jobs.psv",
      "  jobverdict report --nodes 120 --cores 240 --step P1D --format json trace.swf.gz",
      "  jobverdict report --from 2026-03 --to 2026-03 --format csv dumps/ > march.csv"
    })
final class ReportCommand implements Action {
  @Mixin private final JobFiles files = new JobFiles();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (default): for people. json: one object. csv: a row for each step.")
  private Format format = Format.TABLE;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "The cluster's nodes, for the node load coefficient.")
  private @Nullable Integer nodes;

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "The cluster's cores, for utilisation.")
  private @Nullable Integer cores;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "A month, date or time in --timezone. Default: the first submit time.")
  private @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description =
          "The end, which is left out; a month is included whole. Default: the last job's.")
  private @Nullable String to;

  @Option(
      names = "--step",
      paramLabel = "DURATION",
      description = "Between the points of the series: PT15M, PT1H (default), P1D, P1M and so on.")
  private @Nullable String step;

  @Mixin private final ReadingOptions options = new ReadingOptions();

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    ReadOptions reading = options.readOptions();
    QueuePeriod period = period(reading.zone());
    Capacity capacity = new Capacity(size("--nodes", nodes), size("--cores", cores));
    JobInput input = files.read(reading, terminal);
    input.finishReport();
    List<QueueJob> jobs = jobs(input.table(), terminal);
    QueueReport report;
    try {
      report = QueueTally.report(jobs::stream, period, capacity);
    } catch (QueuePeriod.TooManyStepsException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
    terminal.print(
        switch (format) {
          case JSON -> QueueText.json(report) + "\n";
          case CSV -> QueueText.csv(report, "\n");
          case TABLE -> {
            QueuePage.write(report, reading.zone(), page);
            yield page.toString();
          }
        });
    return ExitStatus.done(input.failed());
  }

  private static List<QueueJob> jobs(JobTable table, Terminal terminal) {
    List<QueueJob> jobs = new ArrayList<>(table.size());
    Set<String> clusters = new TreeSet<>();
    long undated = 0;
    long unplaced = 0;
    for (int index = 0; index < table.size(); index++) {
      for (JobRecord run : table.runs(index)) {
        QueueJob job = QueueJob.of(run);
        clusters.add(run.cluster());
        if (job == null) {
          undated++;
        } else {
          jobs.add(job);
          boolean placed = job.start() != null && job.end() != null;
          unplaced += (placed || run.neverStarted() || job.left() == null) ? 0 : 1;
        }
      }
    }
    if (undated > 0 && jobs.isEmpty()) {
      throw new Refusal("No job has a submit time. Add Submit, Start and End to sacct --format.");
    }
    if (undated > 0) {
      terminal.say("warning: left out " + count(undated, "job") + " with no submit time.");
    }
    if (unplaced > 0) {
      terminal.say(
          "warning: counted "
              + count(unplaced, "job")
              + " with no start or end time as submitted only.");
    }
    if (clusters.size() > 1) {
      terminal.say("warning: the report adds up the clusters " + String.join(", ", clusters) + ".");
    }
    return jobs;
  }

  private QueuePeriod period(ZoneId zone) {
    Instant start = ReadingOptions.time("--from", from, zone, false);
    Instant end = ReadingOptions.time("--to", to, zone, true);
    if (start != null && end != null && end.isBefore(start)) {
      throw new Refusal("--to lies before --from.");
    }
    if (start != null && start.equals(end)) {
      throw new Refusal("--to is left out, so this period is empty; for one day, give the next.");
    }
    return new QueuePeriod(start, end, step == null ? null : step(step), zone);
  }

  private static TemporalAmount step(String text) {
    try {
      return QueuePeriod.parseStep(text);
    } catch (IllegalArgumentException e) {
      throw ReadingOptions.bad("--step", text, String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable Integer size(String flag, @Nullable Integer size) {
    if (size != null && size < 1) {
      throw new Refusal(flag + " must be 1 or more.");
    }
    return size;
  }
}
