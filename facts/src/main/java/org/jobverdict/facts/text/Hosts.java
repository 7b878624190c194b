package org.jobverdict.facts.text;

import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.job.JobRecord;

/** A record's node list, checked when it is read so that expanding it later cannot fail. */
public final class Hosts {
  private Hosts() {}

  /** Slurm's words for the nodes of a job that never started. */
  public static boolean noneAssigned(String list) {
    return list.equalsIgnoreCase("None assigned");
  }

  /** The number of hosts; 0 if the text names none. */
  public static int count(String list) {
    if (Numbers.blank(list) || noneAssigned(list) || list.equals("(null)")) {
      return 0;
    }
    try {
      return HostList.count(list);
    } catch (IllegalArgumentException e) {
      throw BadRecordException.about(list, String.valueOf(e.getMessage()));
    }
  }

  /** Sets the job's nodes, and their number unless it is known. */
  public static void assign(JobRecord.Builder job, String list) {
    int count = count(list);
    if (count > 0) {
      job.nodeList = list;
      job.nodeCount = job.nodeCount == null ? count : job.nodeCount;
    }
  }
}
