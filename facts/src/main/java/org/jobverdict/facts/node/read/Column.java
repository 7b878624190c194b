package org.jobverdict.facts.node.read;

import java.util.Locale;

/** The columns of sinfo and sacctmgr that are read, or that affect how a row is split. */
enum Column {
  NODELIST,
  HOSTNAMES,
  NODES,
  PARTITION,
  STATE,
  STATE_COMPLETE,
  REASON,
  TIMESTAMP,
  CPUS,
  CPU_STATES,
  MEMORY,
  GRES,
  LOAD,
  CLUSTER,
  RESERVATION,
  START,
  END,
  OTHER_LIST,
  OTHER_TEXT,
  OTHER;

  static Column titled(String title) {
    return switch (title.toUpperCase(Locale.ROOT).replaceAll("[ _]", "")) {
      case "NODELIST", "NODENAME" -> NODELIST;
      case "HOSTNAMES" -> HOSTNAMES;
      case "NODES" -> NODES;
      case "PARTITION" -> PARTITION;
      case "STATE" -> STATE;
      case "STATECOMPLETE" -> STATE_COMPLETE;
      case "REASON" -> REASON;
      case "TIMESTAMP" -> TIMESTAMP;
      case "CPUS" -> CPUS;
      case "CPUS(A/I/O/T)" -> CPU_STATES;
      case "MEMORY" -> MEMORY;
      case "GRES" -> GRES;
      case "CPULOAD" -> LOAD;
      case "CLUSTER" -> CLUSTER;
      case "RESERVATION" -> RESERVATION;
      case "TIMESTART" -> START;
      case "TIMEEND" -> END;
      case "AVAILFEATURES", "ACTIVEFEATURES", "FEATURES", "GROUPS", "GRESUSED", "TRES" ->
          OTHER_LIST;
      case "COMMENT", "EXTRA" -> OTHER_TEXT;
      default -> OTHER;
    };
  }

  /** Whether a value may hold the separator of cells, since Slurm quotes nothing. */
  boolean mayHold(char separator) {
    return switch (this) {
      case REASON, OTHER_TEXT -> true;
      case NODELIST, HOSTNAMES, GRES, OTHER_LIST -> separator == ',';
      default -> false;
    };
  }
}
