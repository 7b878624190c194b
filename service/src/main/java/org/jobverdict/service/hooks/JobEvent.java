package org.jobverdict.service.hooks;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Names;
import org.jspecify.annotations.Nullable;

/**
 * One message of a hook: lines of KEY=VALUE, of which the job's name takes the whole rest.
 *
 * @param node empty for the controller
 * @param restarts in a requeued run's epilog, this already counts the next run
 * @param cores on each of the nodes; empty if the message does not say
 */
record JobEvent(
    String message,
    boolean ending,
    String node,
    Instant at,
    String rawId,
    String id,
    int restarts,
    @Nullable String user,
    @Nullable String account,
    @Nullable String partition,
    @Nullable String name,
    @Nullable String nodeList,
    List<Integer> cores,
    List<String> gpuIds) {

  static final int MAX_BYTES = 256 * 1024;

  private static final String NAME = "SLURM_JOB_NAME=";
  private static final Pattern CONTEXT = Pattern.compile("(prolog|epilog)_slurm(ctl)?d");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,10}");
  private static final Pattern COUNT = Pattern.compile("\\d{1,9}");
  private static final Pattern CPUS = Pattern.compile("(\\d{1,4})(?:\\(x(\\d{1,6})\\))?");
  private static final Pattern GPUS = Pattern.compile("[\\w/,-]{1,4096}");

  /** Throws a {@link BadRecordException} that names the variable. */
  static JobEvent parse(String message) {
    if (message.indexOf('\0') >= 0) {
      throw new BadRecordException("the message is not text in UTF-8");
    }
    Map<String, String> values = values(message);
    String context = require(values, "SLURM_SCRIPT_CONTEXT", CONTEXT);
    String rawId = require(values, "SLURM_JOB_ID", NUMBER);
    String restarts = optional(values, "SLURM_JOB_RESTART_COUNT", COUNT);
    String gpus = optional(values, "SLURM_JOB_GPUS", GPUS);
    String node = context.endsWith("ctld") ? "" : name(values, "SLURMD_NODENAME");
    if (node == null) {
      throw new BadRecordException("SLURMD_NODENAME is missing");
    }
    String nodeList = values.get("SLURM_JOB_NODELIST");
    return new JobEvent(
        message,
        context.startsWith("epilog"),
        node,
        Instant.ofEpochSecond(Long.parseLong(require(values, "TIME", NUMBER))),
        rawId,
        id(values, rawId),
        restarts == null ? 0 : Integer.parseInt(restarts),
        name(values, "SLURM_JOB_USER"),
        name(values, "SLURM_JOB_ACCOUNT"),
        name(values, "SLURM_JOB_PARTITION"),
        values.get("SLURM_JOB_NAME"),
        nodeList,
        nodeList == null
            ? List.of()
            : cores(values.get("SLURM_JOB_CPUS_PER_NODE"), count(nodeList)),
        gpus == null ? List.of() : List.of(gpus.split(",")));
  }

  boolean ofController() {
    return node.isEmpty();
  }

  private static Map<String, String> values(String message) {
    String text = "\n" + message.replaceFirst("^\uFEFF", "");
    int name = text.indexOf("\n" + NAME);
    List<String> lines =
        new ArrayList<>((name < 0 ? text : text.substring(0, name)).lines().toList());
    if (name >= 0) {
      lines.add(text.substring(name + 1));
    }
    Map<String, String> values = new HashMap<>();
    for (String line : lines) {
      String[] pair = line.split("=", 2);
      if (pair.length < 2 && !line.isBlank()) {
        throw BadRecordException.about(line, "is not a line such as SLURM_JOB_ID=4711");
      }
      if (pair.length == 2
          && !pair[1].isBlank()
          && values.put(pair[0].strip(), pair[1].strip()) != null) {
        throw BadRecordException.about(pair[0], "is given twice; send one event at a time");
      }
    }
    return values;
  }

  private static String id(Map<String, String> values, String rawId) {
    String task = optional(values, "SLURM_ARRAY_TASK_ID", NUMBER);
    if (task != null) {
      return require(values, "SLURM_ARRAY_JOB_ID", NUMBER) + "_" + task;
    }
    String offset = optional(values, "SLURM_HET_JOB_OFFSET", NUMBER);
    return offset == null ? rawId : require(values, "SLURM_HET_JOB_ID", NUMBER) + "+" + offset;
  }

  private static int count(String nodeList) {
    try {
      return HostList.count(nodeList);
    } catch (IllegalArgumentException e) {
      throw BadRecordException.about(nodeList, "" + e.getMessage()).in("SLURM_JOB_NODELIST");
    }
  }

  /** Such as 72(x2),36. A list that does not fit the nodes says nothing about them. */
  private static List<Integer> cores(@Nullable String list, int nodes) {
    List<Integer> cores = new ArrayList<>();
    for (String item : list == null ? new String[0] : list.split(",", -1)) {
      Matcher cpus = CPUS.matcher(item);
      if (!cpus.matches()) {
        return List.of();
      }
      int times = cpus.group(2) == null ? 1 : Integer.parseInt(cpus.group(2));
      if (cores.size() + times > nodes) {
        return List.of();
      }
      cores.addAll(Collections.nCopies(times, Integer.valueOf(cpus.group(1))));
    }
    return cores.size() == nodes ? cores : List.of();
  }

  private static @Nullable String name(Map<String, String> values, String key) {
    String name = values.get(key);
    return name == null ? null : Names.checked(key, name);
  }

  private static String require(Map<String, String> values, String key, Pattern form) {
    String value = optional(values, key, form);
    if (value == null) {
      throw new BadRecordException(key + " is missing");
    }
    return value;
  }

  private static @Nullable String optional(Map<String, String> values, String key, Pattern form) {
    String value = values.get(key);
    if (value != null && !form.matcher(value).matches()) {
      throw BadRecordException.about(value, "is not a value that a hook sends").in(key);
    }
    return value;
  }
}
