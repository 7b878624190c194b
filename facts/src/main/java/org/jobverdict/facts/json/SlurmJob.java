package org.jobverdict.facts.json;

import static org.jobverdict.facts.json.SlurmValues.number;
import static org.jobverdict.facts.json.SlurmValues.resource;
import static org.jobverdict.facts.json.SlurmValues.text;

import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.Step;
import org.jobverdict.facts.job.Suspension;
import org.jobverdict.facts.job.Usage;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Hosts;
import org.jobverdict.facts.text.Names;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.Timeline;
import org.jobverdict.facts.text.Tres;
import tools.jackson.databind.JsonNode;

/** One job, or one step, of {@code sacct --json} or of slurmrestd's accounting answer. */
final class SlurmJob {
  /** Wide enough for Slurm's largest array, of 4,000,001 tasks. */
  private static final Pattern TASK_MASK = Pattern.compile("0x\\p{XDigit}{1,1000001}");

  private SlurmJob() {}

  static boolean is(JsonNode job) {
    return job.has("job_id") && (job.has("time") || job.has("job_state"));
  }

  /** The job without its Jobstats summary, which the caller adds. */
  static JobRecord.Builder job(JsonNode json, ReadOptions options) {
    JobRecord.Builder job =
        JobRecord.builder(options.clusterOf(text(json.path("cluster"))), Names.jobId(id(json)));
    job.rawId = Long.toString((long) number(json.path("job_id")));
    job.user = Known.first(text(json.path("user")), text(json.at("/association/user")));
    job.account = text(json.path("account"));
    job.partition = text(json.path("partition"));
    job.qos = text(json.path("qos"));
    job.reservation = text(json.at("/reservation/name"));
    job.name = text(json.path("name"));
    job.state = SlurmValues.state(json.at("/state/current"));
    job.exitCode = Known.count(number(json.at("/exit_code/return_code")));
    job.commandLine = text(json.path("submit_line"));
    job.script = text(json.path("script"));
    job.launchMode = LaunchMode.ofCommandLine(job.commandLine);
    JsonNode time = json.path("time");
    job.submit = SlurmValues.time(time.path("submission"));
    job.start = SlurmValues.time(time.path("start"));
    job.end = SlurmValues.time(time.path("end"));
    job.elapsedSeconds = Known.whole(number(time.path("elapsed")));
    double limitMinutes = number(time.path("limit"));
    job.timeLimitSeconds = limitMinutes > 0 ? Known.whole(limitMinutes * 60) : null;
    String nodes = Objects.requireNonNullElse(text(json.path("nodes")), "");
    readAllocation(json, job);
    Hosts.assign(job, nodes);
    Timeline.settle(job, job.start == null || Hosts.noneAssigned(nodes));
    if (job.state == null || job.state.finished()) {
      job.usage = Usage.ofCpuSeconds(SlurmValues.cpuSeconds(time));
    } else {
      job.attributes = Suspension.attributes(number(time.path("suspended")));
    }
    return job;
  }

  static String adminComment(JsonNode json) {
    return Objects.requireNonNullElse(text(json.at("/comment/administrator")), "");
  }

  /** Despite its name, "requested" holds what sacct calls TRESUsageIn. */
  static Step step(JsonNode json) {
    JsonNode time = json.path("time");
    JsonNode total = json.at("/tres/requested/total");
    JsonNode max = json.at("/tres/requested/max");
    double tasks = number(json.at("/tasks/count"));
    return new Step(
        stepName(json.at("/step/id")),
        SlurmValues.state(json.path("state")),
        SlurmValues.second(time.path("start")),
        SlurmValues.second(time.path("end")),
        number(time.path("elapsed")),
        number(json.at("/nodes/count")),
        tasks,
        SlurmValues.cpuSeconds(time),
        resource(total, "cpu") / 1000,
        resource(max, "mem"),
        resource(total, "mem"),
        Known.orElse(resource(total, "gres/gpuutil"), resource(max, "gres/gpuutil") * tasks),
        Known.orElse(resource(total, "gres/gpumem"), resource(max, "gres/gpumem") * tasks),
        resource(total, "fs/disk"),
        resource(json.at("/tres/consumed/total"), "fs/disk"));
  }

  private static void readAllocation(JsonNode json, JobRecord.Builder job) {
    Tres allocated = SlurmValues.allocation(json.at("/tres/allocated"));
    Tres requested = SlurmValues.allocation(json.at("/tres/requested"));
    job.requestedCores =
        Known.count(
            Known.orElse(number(json.at("/required/CPUs")), Numbers.count(requested.get("cpu"))));
    double nodes = number(json.path("allocation_nodes"));
    job.nodeCount = nodes > 0 ? Known.count(nodes) : null;
    job.memoryBytes = Known.first(allocated.memoryBytes(), requested.memoryBytes());
    if (!allocated.isEmpty() || job.start == null) {
      job.cores =
          allocated.isEmpty()
              ? Integer.valueOf(0)
              : Known.count(Numbers.count(allocated.get("cpu")));
      allocated.assignGpus(job);
    }
  }

  private static String id(JsonNode json) {
    double id = number(json.path("job_id"));
    if (!(id > 0)) {
      throw new BadRecordException("the job has no job_id");
    }
    double array = number(json.at("/array/job_id"));
    double task = number(json.at("/array/task_id"));
    String range = text(json.at("/array/task"));
    if (array > 0 && range != null) {
      double throttle = number(json.at("/array/limits/max/running/tasks"));
      String limit = throttle > 0 && !range.contains("%") ? "%" + (long) throttle : "";
      return (long) array
          + "_["
          + (TASK_MASK.matcher(range).matches() ? tasks(range) : range)
          + limit
          + "]";
    }
    if (array > 0 && task >= 0) {
      return (long) array + "_" + (long) task;
    }
    double leader = number(json.at("/het/job_id"));
    double offset = number(json.at("/het/job_offset"));
    return leader > 0 && offset >= 0
        ? (long) leader + "+" + (long) offset
        : Long.toString((long) id);
  }

  /** The database keeps waiting tasks as a bit mask, which sacct's text turns into ranges. */
  private static String tasks(String mask) {
    StringJoiner ranges = new StringJoiner(",");
    int bits = 4 * (mask.length() - 2);
    int from = -1;
    for (int task = 0; task <= bits; task++) {
      boolean set =
          task < bits
              && ((Character.digit(mask.charAt(mask.length() - 1 - task / 4), 16) >> (task % 4))
                      & 1)
                  == 1;
      if (set && from < 0) {
        from = task;
      } else if (!set && from >= 0) {
        ranges.add(from == task - 1 ? Integer.toString(from) : from + "-" + (task - 1));
        from = -1;
      }
    }
    return ranges.toString();
  }

  /** "batch" or 0 up to 22.05, an object in 23.02, and "5141.batch" since. */
  private static String stepName(JsonNode id) {
    String name = (id.isObject() ? id.path("step_id") : id).asString("");
    if (name.isEmpty()) {
      throw new BadRecordException("a step has no id");
    }
    return name.substring(name.indexOf('.') + 1);
  }
}
