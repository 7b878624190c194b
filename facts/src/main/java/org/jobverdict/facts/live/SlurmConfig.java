package org.jobverdict.facts.live;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;

/** What {@code scontrol show config} prints. */
public final class SlurmConfig {
  private static final Pattern SETTING = Pattern.compile("(?m)^(\\w++) *+= *+(.*)$");

  private final Map<String, String> settings = new HashMap<>();

  /** Throws a {@link BadRecordException} at any other text. */
  public SlurmConfig(String output) {
    SETTING.matcher(output).results().forEach(row -> settings.put(row.group(1), row.group(2)));
    if (!settings.containsKey("ClusterName")) {
      throw new BadRecordException("it names no ClusterName");
    }
  }

  public boolean measuresJobs() {
    return measuresByCgroup() || has("JobAcctGatherType", "linux");
  }

  /** Then a step's CPU time includes every process that has ended. */
  public boolean measuresByCgroup() {
    return has("JobAcctGatherType", "cgroup");
  }

  /** Otherwise the cores that Slurm lists for a job say nothing about where it runs. */
  public boolean bindsCores() {
    return has("TaskPlugin", "cgroup") || has("TaskPlugin", "affinity");
  }

  public boolean hidesJobs() {
    return has("PrivateData", "jobs");
  }

  /** The account of Slurm's daemons, which may do whatever root may. */
  public String slurmUser() {
    return settings.getOrDefault("SlurmUser", "").replaceFirst("\\(.*", "").strip();
  }

  private boolean has(String setting, String word) {
    return settings.getOrDefault(setting, "").contains(word);
  }
}
