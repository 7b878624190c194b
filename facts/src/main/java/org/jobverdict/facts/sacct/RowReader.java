package org.jobverdict.facts.sacct;

import static org.jobverdict.facts.job.Known.orElse;

import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.Step;
import org.jobverdict.facts.job.Suspension;
import org.jobverdict.facts.job.Usage;
import org.jobverdict.facts.json.JobstatsSummary;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Durations;
import org.jobverdict.facts.text.Hosts;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.States;
import org.jobverdict.facts.text.Timeline;
import org.jobverdict.facts.text.Times;
import org.jobverdict.facts.text.Tres;
import org.jspecify.annotations.Nullable;

/** Turns the cells of a row into a job or a step. */
final class RowReader {
  private static final Pattern EXIT_CODE =
      Pattern.compile("(\\d{1,3})(?::\\d{1,3}){0,2}(?: ?([AP]M))?");

  private final ReadOptions options;
  private final Times times;
  private @Nullable JobRecord above;

  RowReader(ReadOptions options, Times times) {
    this.options = options;
    this.times = times;
  }

  /** Tells it which job the coming rows stand under. */
  void passed(Row row) {
    if (row instanceof Row.OfJob jobRow) {
      above = jobRow.job();
    }
  }

  boolean standsUnder(String id) {
    return above != null && above.id().equals(id);
  }

  /** A reader that knows of no row above, and shares nothing that changes with this one. */
  RowReader detached() {
    return new RowReader(options, times.frozen());
  }

  /** The id of a row that was read from these values, unless they name a step. */
  static @Nullable String bareId(Row row, Layout layout, List<String> values) {
    if (row instanceof Row.OfStep step && !step.step().name().equals("0")) {
      return null;
    }
    JobId id = id(Cells.strip(values.get(layout.position(layout.idColumn()))));
    return id.step() == null ? id.job() : null;
  }

  /** Changes nothing, so a caller may try several readings of a line. */
  Row read(Layout layout, List<String> values) {
    Cells cells = new Cells(layout, values, times);
    JobId id = cells.read(layout.idColumn(), RowReader::id);
    String step = id.step() == null && lostItsStepZero(cells, id.job()) ? "0" : id.step();
    String cluster = cells.word(Column.CLUSTER);
    if (step != null) {
      return new Row.OfStep(Known.first(options.cluster(), cluster), id.job(), step(cells, step));
    }
    JobRecord.Builder job = job(cells, JobRecord.builder(options.clusterOf(cluster), id.job()));
    try {
      JobstatsSummary.apply(cells.text(Column.ADMIN_COMMENT), job);
      return new Row.OfJob(job.build(), cluster, null);
    } catch (BadRecordException e) {
      return new Row.OfJob(job.build(), cluster, e.getMessage());
    }
  }

  private static JobId id(String text) {
    JobId id = JobId.parse(text);
    if (id == null) {
      throw BadRecordException.about(
          text,
          text.endsWith("+") ? "was cut to fit its column; run sacct with -P" : "is not a job id");
    }
    return id;
  }

  /** A spreadsheet takes the step id 123.0 for a number, and saves it as 123. */
  private boolean lostItsStepZero(Cells cells, String id) {
    if (above == null || !standsUnder(id)) {
      return onlyAStepLooksSo(cells);
    }
    return dropped(cells, Column.USER, above.user())
        || dropped(cells, Column.PARTITION, above.partition())
        || dropped(cells, Column.TIMELIMIT, above.timeLimitSeconds())
        || (cells.word(Column.NTASKS) != null && above.tasks() == null)
        || (cells.word(Column.MAX_RSS) != null && above.usage().stepMemoryBytes() == null)
        || startsDuring(cells, above);
  }

  /** For rows that were sorted away from their job: a step's figures, and nobody's name. */
  private static boolean onlyAStepLooksSo(Cells cells) {
    boolean named = cells.word(Column.USER) != null || cells.word(Column.PARTITION) != null;
    return !named
        && cells.layout().has(Column.USER)
        && cells.layout().has(Column.PARTITION)
        && cells.word(Column.TIMELIMIT) == null
        && (cells.word(Column.NTASKS) != null || cells.word(Column.MAX_RSS) != null);
  }

  /** A second run starts after the first has ended, and a second record at the same time. */
  private static boolean startsDuring(Cells cells, JobRecord job) {
    Instant start = cells.time(Column.START);
    // Only job rows name a user or a partition.
    return cells.word(Column.USER) == null
        && cells.word(Column.PARTITION) == null
        && start != null
        && job.start() != null
        && job.elapsedSeconds() != null
        && start.isAfter(job.start())
        && start.isBefore(job.start().plusSeconds(job.elapsedSeconds()));
  }

  /** Whether a column that only job rows fill is empty here, and was not in the row above. */
  private static boolean dropped(Cells cells, Column column, @Nullable Object valueAbove) {
    return valueAbove != null && cells.layout().has(column) && cells.text(column).isEmpty();
  }

  private static JobRecord.Builder job(Cells cells, JobRecord.Builder job) {
    job.rawId = cells.word(Column.JOB_ID_RAW);
    job.user = cells.word(Column.USER);
    job.account = cells.word(Column.ACCOUNT);
    job.partition = cells.word(Column.PARTITION);
    job.qos = cells.word(Column.QOS);
    job.reservation = cells.word(Column.RESERVATION);
    job.name = cells.word(Column.JOB_NAME);
    job.commandLine = cells.word(Column.SUBMIT_LINE);
    job.launchMode = LaunchMode.ofCommandLine(job.commandLine);
    job.state = state(cells);
    job.exitCode = Known.count(cells.read(Column.EXIT_CODE, RowReader::exitCode));
    job.submit = cells.time(Column.SUBMIT);
    job.start = cells.time(Column.START);
    job.end = cells.time(Column.END);
    job.elapsedSeconds = Known.whole(elapsed(cells));
    double limit = cells.wallTime(Column.TIMELIMIT, Column.TIMELIMIT_RAW, 60);
    job.timeLimitSeconds = limit > 0 ? Known.whole(limit) : null;
    AllocationCells.read(cells, job);
    Timeline.settle(
        job, saysNever(cells, Column.START) || Hosts.noneAssigned(cells.text(Column.NODE_LIST)));
    AllocationCells.complete(cells, job);
    double cpuSeconds = cpuSeconds(cells);
    // Dumps that other tools have folded give memory on the job's own row; sacct never does.
    Long memory = Known.whole(cells.bytes(Column.MAX_RSS) * (job.tasks == null ? 1 : job.tasks));
    if (job.state == null || job.state.finished()) {
      job.usage =
          new Usage(
              cpuSeconds > 0 ? cpuSeconds : null, memory, null, null, null, null, null, null, null);
    } else {
      job.attributes = Suspension.attributes(cells.read(Column.SUSPENDED, Durations::wallTime));
    }
    return job;
  }

  private static Step step(Cells cells, String name) {
    double tasks = cells.count(Column.NTASKS);
    Tres total = cells.tres(Column.USAGE_IN_TOT);
    Tres max = cells.tres(Column.USAGE_IN_MAX);
    Tres average = cells.tres(Column.USAGE_IN_AVE);
    // A batch script is one task, whether or not the dump says so.
    double times = Double.isNaN(tasks) && name.equals(Step.BATCH) ? 1 : tasks;
    return new Step(
        name,
        state(cells),
        second(cells.time(Column.START)),
        second(cells.time(Column.END)),
        elapsed(cells),
        orElse(cells.count(Column.NNODES), cells.count(Column.ALLOC_NODES)),
        tasks,
        cpuSeconds(cells),
        Durations.cpuTime(total.get("cpu")),
        orElse(cells.bytes(Column.MAX_RSS), amount(max, "mem")),
        amount(total, "mem"),
        sum("gres/gpuutil", total, max, average, times),
        sum("gres/gpumem", total, max, average, times),
        orElse(
            sum("fs/disk", total, max, average, times),
            orElse(cells.bytes(Column.AVE_DISK_READ), cells.bytes(Column.MAX_DISK_READ)) * times),
        orElse(
            amount(cells.tres(Column.USAGE_OUT_TOT), "fs/disk"),
            orElse(cells.bytes(Column.AVE_DISK_WRITE), cells.bytes(Column.MAX_DISK_WRITE))
                * times));
  }

  private static double sum(String resource, Tres total, Tres max, Tres average, double tasks) {
    return orElse(
        amount(total, resource), orElse(amount(max, resource), amount(average, resource)) * tasks);
  }

  private static double amount(Tres usage, String resource) {
    return Numbers.size(usage.get(resource), 1);
  }

  /** Without a State column, an End of "Unknown" still shows that a job is running. */
  private static @Nullable JobState state(Cells cells) {
    JobState state = cells.<@Nullable JobState>read(Column.STATE, States::parse);
    if (state == null && saysNever(cells, Column.END)) {
      return saysNever(cells, Column.START) ? JobState.PENDING : JobState.RUNNING;
    }
    return state;
  }

  private static boolean saysNever(Cells cells, Column time) {
    return cells.layout().has(time) && cells.time(time) == null;
  }

  private static double elapsed(Cells cells) {
    return cells.wallTime(Column.ELAPSED, Column.ELAPSED_RAW, 1);
  }

  private static double cpuSeconds(Cells cells) {
    double total = cells.cpuTime(Column.TOTAL_CPU);
    return Double.isNaN(total)
        ? cells.cpuTime(Column.USER_CPU) + cells.cpuTime(Column.SYSTEM_CPU)
        : total;
  }

  /** "3:0" is status and signal, and "3:00:00 AM" once a spreadsheet has had it. */
  private static double exitCode(String text) {
    if (Numbers.blank(text)) {
      return Double.NaN;
    }
    if (text.equals("0:0")) {
      return 0;
    }
    Matcher code = EXIT_CODE.matcher(text);
    if (!code.matches()) {
      throw BadRecordException.about(text, "is not an exit code such as 0:0");
    }
    int status = Integer.parseInt(code.group(1));
    return code.group(2) == null ? status : status % 12 + (code.group(2).equals("PM") ? 12 : 0);
  }

  private static double second(@Nullable Instant time) {
    return time == null ? Double.NaN : (double) time.getEpochSecond();
  }
}
