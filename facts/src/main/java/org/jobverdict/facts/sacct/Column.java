package org.jobverdict.facts.sacct;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of sacct that mean something to us, with the widths it prints them in by default. */
enum Column {
  JOB_ID("JobID", Kind.ID, 12),
  JOB_ID_RAW("JobIDRaw", Kind.ID, 12),
  CLUSTER("Cluster", Kind.WORD, 10),
  USER("User", Kind.WORD, 9),
  ACCOUNT("Account", Kind.WORD, 10),
  PARTITION("Partition", Kind.WORD, 10),
  QOS("QOS", Kind.WORD, 10),
  RESERVATION("Reservation", Kind.WORD, 20),
  JOB_NAME("JobName", Kind.TEXT, 10),
  SUBMIT_LINE("SubmitLine", Kind.TEXT, 20),
  ADMIN_COMMENT("AdminComment", Kind.TEXT, 15),
  STATE("State", Kind.STATE, 10),
  EXIT_CODE("ExitCode", Kind.EXIT_CODE, 8),
  SUBMIT("Submit", Kind.TIME, 19),
  START("Start", Kind.TIME, 19),
  END("End", Kind.TIME, 19),
  ELAPSED("Elapsed", Kind.DURATION, 10),
  ELAPSED_RAW("ElapsedRaw", Kind.NUMBER, 10),
  SUSPENDED("Suspended", Kind.DURATION, 10),
  TIMELIMIT("Timelimit", Kind.DURATION, 10),
  TIMELIMIT_RAW("TimelimitRaw", Kind.NUMBER, 10),
  NODE_LIST("NodeList", Kind.HOSTS, 15),
  NNODES("NNodes", Kind.NUMBER, 8),
  ALLOC_NODES("AllocNodes", Kind.NUMBER, 10),
  NCPUS("NCPUS", Kind.NUMBER, 10),
  ALLOC_CPUS("AllocCPUS", Kind.NUMBER, 10),
  REQ_CPUS("ReqCPUS", Kind.NUMBER, 8),
  NTASKS("NTasks", Kind.NUMBER, 8),
  REQ_MEM("ReqMem", Kind.NUMBER, 10),
  ALLOC_TRES("AllocTRES", Kind.TRES, 10),
  REQ_TRES("ReqTRES", Kind.TRES, 10),
  ALLOC_GRES("AllocGRES", Kind.WORD, 12),
  REQ_GRES("ReqGRES", Kind.WORD, 12),
  CPU_TIME("CPUTime", Kind.DURATION, 10),
  CPU_TIME_RAW("CPUTimeRAW", Kind.NUMBER, 10),
  TOTAL_CPU("TotalCPU", Kind.DURATION, 10),
  USER_CPU("UserCPU", Kind.DURATION, 10),
  SYSTEM_CPU("SystemCPU", Kind.DURATION, 10),
  MAX_RSS("MaxRSS", Kind.NUMBER, 10),
  AVE_DISK_READ("AveDiskRead", Kind.NUMBER, 14),
  AVE_DISK_WRITE("AveDiskWrite", Kind.NUMBER, 14),
  MAX_DISK_READ("MaxDiskRead", Kind.NUMBER, 12),
  MAX_DISK_WRITE("MaxDiskWrite", Kind.NUMBER, 12),
  USAGE_IN_TOT("TRESUsageInTot", Kind.TRES, 14),
  USAGE_IN_MAX("TRESUsageInMax", Kind.TRES, 14),
  USAGE_IN_AVE("TRESUsageInAve", Kind.TRES, 14),
  USAGE_OUT_TOT("TRESUsageOutTot", Kind.TRES, 15);

  private static final Map<String, Column> BY_KEY = byKey();

  private final String title;
  private final Kind kind;
  private final int width;

  Column(String title, Kind kind, int width) {
    this.title = title;
    this.kind = kind;
    this.width = width;
  }

  String title() {
    return title;
  }

  Kind kind() {
    return kind;
  }

  int width() {
    return width;
  }

  /** The column that a header cell or an item of {@code --format} names, or null. */
  static @Nullable Column named(String name) {
    return BY_KEY.get(key(name));
  }

  /** A name without its width, letter case, quotes and word breaks: "Job ID%20" is "jobid". */
  static String key(String name) {
    StringBuilder key = new StringBuilder();
    for (int i = 0; i < name.length() && name.charAt(i) != '%'; i++) {
      if (" \t_-\"#\u00a0\ufeff".indexOf(name.charAt(i)) < 0) {
        key.append(name.charAt(i));
      }
    }
    return key.toString().toLowerCase(Locale.ROOT);
  }

  private static Map<String, Column> byKey() {
    Map<String, Column> columns = new HashMap<>();
    for (Column column : values()) {
      columns.put(key(column.title), column);
    }
    // sacct cuts this title to the column's width.
    columns.put("timelimitr", TIMELIMIT_RAW);
    return Map.copyOf(columns);
  }
}
