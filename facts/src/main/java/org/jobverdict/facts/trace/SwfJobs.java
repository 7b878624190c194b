package org.jobverdict.facts.trace;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.Usage;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Problems;
import org.jobverdict.facts.text.Timeline;
import org.jobverdict.facts.text.Times;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/** The Standard Workload Format of the Parallel Workloads Archive. One instance reads one input. */
final class SwfJobs implements TraceJobs {
  private static final int FIELDS = 18;
  private static final int ID = 1;
  private static final int SUBMIT = 2;
  private static final int WAIT = 3;
  private static final int RUN_TIME = 4;
  private static final int PROCESSORS = 5;
  private static final int CPU_SECONDS_EACH = 6;
  private static final int REQUESTED_PROCESSORS = 8;
  private static final int TIME_LIMIT = 9;
  private static final int REQUESTED_KIB_EACH = 10;
  private static final int STATUS = 11;
  private static final int USER = 12;
  private static final int PARTITION = 16;
  private static final Map<Integer, String> ATTRIBUTES =
      Map.of(13, "group", 14, "executable", 15, "queue");

  /** 1973. Some traces have Unix times in place of offsets, and need no start. */
  private static final long EARLIEST_UNIX_TIME = 100_000_000L;

  private static final Pattern START =
      Pattern.compile("(?i);\\s*+UnixStartTime\\s*+:\\s*+(\\S*+).*");

  private final Problems problems;
  private @Nullable Long origin;

  SwfJobs(Problems problems) {
    this.problems = problems;
  }

  static boolean fits(TraceFields fields) {
    return fields.size() == FIELDS && IntStream.rangeClosed(1, FIELDS).allMatch(fields::isNumber);
  }

  static boolean isStart(String comment) {
    return START.matcher(comment).matches();
  }

  @Override
  public int fields() {
    return FIELDS;
  }

  @Override
  public void comment(String text, long line) throws UnreadableInputException {
    Matcher start = START.matcher(text);
    if (start.matches()) {
      if (!start.group(1).matches("\\d{1,10}")) {
        throw new UnreadableInputException(
            "has at line %d a UnixStartTime of %s, which is not a Unix time in seconds."
                .formatted(line, BadRecordException.quote(start.group(1))));
      }
      origin = Long.parseLong(start.group(1));
    }
  }

  @Override
  public JobRecord.@Nullable Builder job(TraceFields fields, String cluster) {
    double status = fields.number(STATUS);
    if (status >= 2 && status <= 4) {
      // One stretch of a job that was swapped out; another line sums the job up.
      return null;
    }
    if (fields.number(ID) < 0) {
      throw fields.bad(ID, "is not a job number");
    }
    JobRecord.Builder job = JobRecord.builder(cluster, fields.get(ID));
    job.state = state(fields);
    job.user = fields.text(USER);
    job.partition = fields.text(PARTITION);
    job.requestedCores = fields.count(REQUESTED_PROCESSORS);
    job.timeLimitSeconds = fields.number(TIME_LIMIT) > 0 ? fields.seconds(TIME_LIMIT) : null;
    job.attributes = attributes(fields);
    job.elapsedSeconds = fields.seconds(RUN_TIME);
    job.cores = fields.count(PROCESSORS);
    boolean neverStarted =
        job.elapsedSeconds == null
            ? job.state == JobState.CANCELLED
            : job.elapsedSeconds == 0 && (job.cores == null || fields.number(WAIT) < 0);
    if (job.cores != null && !neverStarted) {
      job.usage = Usage.ofCpuSeconds(fields.number(CPU_SECONDS_EACH) * job.cores);
      double bytes = fields.number(REQUESTED_KIB_EACH) * 1024 * job.cores;
      job.memoryBytes = bytes > 0 ? Math.round(bytes) : null;
    }
    times(fields, job, neverStarted);
    Timeline.settle(job, neverStarted);
    return job;
  }

  private void times(TraceFields fields, JobRecord.Builder job, boolean neverStarted) {
    Long submit = fields.seconds(SUBMIT);
    Long wait = fields.seconds(WAIT);
    if (submit == null) {
      return;
    }
    if (origin == null && submit < EARLIEST_UNIX_TIME) {
      problems.warning(0, "there is no line \"; UnixStartTime: ...\", so times count from 1970");
    }
    origin = origin == null ? 0 : origin;
    job.submit = time(origin + submit);
    if (neverStarted) {
      // Without a wait, all that is known is that it is in the queue no more.
      boolean told = wait != null || job.state == null;
      job.end = told ? time(origin + submit + (wait == null ? 0 : wait)) : null;
    } else if (wait != null && (job.elapsedSeconds != null || job.state != null)) {
      job.start = time(origin + submit + wait);
      job.end =
          job.elapsedSeconds == null ? null : time(origin + submit + wait + job.elapsedSeconds);
    }
  }

  private static Instant time(long second) {
    if (second > Times.LATEST_SECOND) {
      throw new BadRecordException("the job's times reach past the year 2286");
    }
    return Instant.ofEpochSecond(second);
  }

  private static @Nullable JobState state(TraceFields fields) {
    return switch (fields.get(STATUS)) {
      case "1" -> JobState.COMPLETED;
      case "0" -> JobState.FAILED;
      case "5" -> JobState.CANCELLED;
      case "-1" -> null;
      default -> throw fields.bad(STATUS, "is not a status from -1 to 5");
    };
  }

  private static Map<String, String> attributes(TraceFields fields) {
    Map<String, String> attributes = new HashMap<>();
    ATTRIBUTES.forEach(
        (field, name) -> {
          if (fields.text(field) != null) {
            attributes.put(name, fields.get(field));
          }
        });
    return attributes;
  }
}
