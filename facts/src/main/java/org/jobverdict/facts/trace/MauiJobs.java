package org.jobverdict.facts.trace;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.Usage;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Hosts;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.Timeline;
import org.jspecify.annotations.Nullable;

/** The workload trace that the Maui scheduler writes to its stats folder. */
final class MauiJobs implements TraceJobs {
  private static final int FIELDS = 44;
  private static final int ID = 1;
  private static final int REQUESTED_TASKS = 3;
  private static final int USER = 4;
  private static final int GROUP = 5;
  private static final int TIME_LIMIT = 6;
  private static final int STATE = 7;
  private static final int CLASS = 8;
  private static final int SUBMIT = 9;
  private static final int START = 11;
  private static final int END = 12;
  private static final int TASKS = 22;
  private static final int QOS = 24;
  private static final int ACCOUNT = 26;
  private static final int EXECUTABLE = 27;
  private static final int CPU_SECONDS = 30;
  private static final int PARTITION = 31;
  private static final int PROCESSORS_PER_TASK = 32;
  private static final int MIB_PER_TASK = 33;
  private static final int HOSTS = 38;
  private static final int RESERVATION = 41;

  /** Few sites divided Maui into partitions; a class is what Slurm calls one. */
  private static final Set<String> NO_PARTITION = Set.of("DEFAULT", "[DEFAULT]", "ALL", "[ALL]");

  static boolean fits(TraceFields fields) {
    return fields.size() == FIELDS && fields.isNumber(SUBMIT) && fields.isNumber(TIME_LIMIT);
  }

  @Override
  public int fields() {
    return FIELDS;
  }

  @Override
  public JobRecord.Builder job(TraceFields fields, String cluster) {
    JobRecord.Builder job = JobRecord.builder(cluster, fields.get(ID));
    String state = fields.get(STATE).toLowerCase(Locale.ROOT);
    job.state =
        switch (state) {
          case "completed" -> JobState.COMPLETED;
          case "removed", "notrun" -> JobState.CANCELLED;
          default -> throw fields.bad(STATE, "is not Completed, Removed or NotRun");
        };
    describe(fields, job);
    job.submit = fields.unixTime(SUBMIT);
    job.end = fields.unixTime(END);
    job.start = fields.unixTime(START);
    String hosts = fields.text(HOSTS);
    // A job that was removed from the queue may carry that moment as its start.
    boolean neverStarted =
        state.equals("notrun")
            || (state.equals("removed")
                && (job.start == null || (hosts == null && job.start.equals(job.end))));
    job.requestedCores = processors(fields, fields.count(REQUESTED_TASKS));
    if (!neverStarted) {
      allocate(fields, job, hosts);
    }
    Timeline.settle(job, neverStarted);
    return job;
  }

  private static void describe(TraceFields fields, JobRecord.Builder job) {
    job.user = fields.text(USER);
    job.account = fields.text(ACCOUNT);
    job.name = fields.text(EXECUTABLE);
    job.reservation = fields.text(RESERVATION);
    job.timeLimitSeconds = fields.number(TIME_LIMIT) > 0 ? fields.seconds(TIME_LIMIT) : null;
    // "asked:given", or one name for both.
    String qos = fields.text(QOS);
    job.qos = qos == null ? null : qos.substring(qos.lastIndexOf(':') + 1);
    String partition = fields.text(PARTITION);
    String jobClass = fields.text(CLASS);
    if (partition != null && !NO_PARTITION.contains(partition)) {
      job.partition = partition;
    } else if (jobClass != null) {
      job.partition = jobClass.replaceFirst("^\\[([^:\\]]++).*", "$1");
    }
    job.attributes = fields.text(GROUP) == null ? Map.of() : Map.of("group", fields.get(GROUP));
  }

  private static void allocate(TraceFields fields, JobRecord.Builder job, @Nullable String hosts) {
    // Maui writes 0 tasks allocated where they are those that were asked for.
    Integer tasks = Known.first(fields.count(TASKS), fields.count(REQUESTED_TASKS));
    job.cores = processors(fields, tasks);
    job.usage = Usage.ofCpuSeconds(fields.number(CPU_SECONDS));
    String memory = fields.text(MIB_PER_TASK);
    double bytes =
        memory == null || tasks == null ? 0 : Numbers.size(memory, Numbers.MEBIBYTE) * tasks;
    job.memoryBytes = bytes > 0 ? Math.round(bytes) : null;
    if (hosts != null) {
      Hosts.assign(job, String.join(",", new LinkedHashSet<>(List.of(hosts.split(":")))));
    }
  }

  private static @Nullable Integer processors(TraceFields fields, @Nullable Integer tasks) {
    if (tasks == null) {
      return null;
    }
    long processors =
        (long) tasks * Objects.requireNonNullElse(fields.count(PROCESSORS_PER_TASK), 1);
    if (processors > Numbers.MAX_COUNT) {
      throw new BadRecordException("the job has more than the limit of a billion processors");
    }
    return (int) processors;
  }
}
