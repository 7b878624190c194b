package org.jobverdict.facts.sacct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Which columns to ask sacct for. */
public final class SacctColumns {
  /** All that we can use. Free text comes last, where a delimiter in it does least harm. */
  public static final List<String> BEST =
      List.of(
          "JobID",
          "JobIDRaw",
          "Cluster",
          "User",
          "Account",
          "Partition",
          "QOS",
          "State",
          "ExitCode",
          "Submit",
          "Start",
          "End",
          "Elapsed",
          "Timelimit",
          "NNodes",
          "NodeList",
          "NCPUS",
          "ReqCPUS",
          "NTasks",
          "ReqMem",
          "AllocTRES",
          "TotalCPU",
          "MaxRSS",
          "TRESUsageInTot",
          "TRESUsageOutTot",
          "AdminComment",
          "JobName",
          "SubmitLine");

  private SacctColumns() {}

  /** What a dump with these columns cannot show, the most important first. */
  static List<ColumnHint> hints(Layout layout) {
    Hints hints = new Hints(layout);
    hints.want(Column.TOTAL_CPU, layout.has(Column.USER_CPU) && layout.has(Column.SYSTEM_CPU));
    hints.want(
        Column.ELAPSED,
        hints.any(Column.ELAPSED_RAW) || (layout.has(Column.START) && layout.has(Column.END)));
    hints.want(
        Column.NCPUS,
        hints.any(Column.ALLOC_CPUS, Column.ALLOC_TRES, Column.CPU_TIME, Column.CPU_TIME_RAW));
    hints.gain("CPU use");
    hints.want(Column.ALLOC_TRES, false);
    hints.want(
        Column.USAGE_IN_TOT,
        hints.any(Column.USAGE_IN_MAX, Column.USAGE_IN_AVE) && layout.has(Column.NTASKS));
    hints.gain("GPU and memory use");
    hints.want(Column.STATE, false);
    hints.gain("failed and running jobs");
    hints.want(Column.USER, false);
    hints.gain("waste by user");
    hints.want(Column.NTASKS, false);
    hints.want(Column.REQ_CPUS, hints.any(Column.REQ_TRES));
    hints.want(Column.NNODES, hints.any(Column.ALLOC_NODES, Column.ALLOC_TRES, Column.NODE_LIST));
    hints.gain("why cores were idle");
    hints.want(Column.JOB_NAME, false);
    hints.want(Column.SUBMIT_LINE, false);
    hints.gain("interactive jobs and applications");
    hints.want(Column.TIMELIMIT, hints.any(Column.TIMELIMIT_RAW));
    hints.gain("time limits that are far too long");
    hints.want(Column.SUBMIT, hints.any(Column.START));
    hints.gain("each run of a requeued job");
    return hints.found;
  }

  private static final class Hints {
    private final Layout layout;
    private final List<ColumnHint> found = new ArrayList<>();
    private final List<String> wanted = new ArrayList<>();

    Hints(Layout layout) {
      this.layout = layout;
    }

    boolean any(Column... columns) {
      return Arrays.stream(columns).anyMatch(layout::has);
    }

    void want(Column column, boolean replaced) {
      if (!layout.has(column) && !replaced) {
        wanted.add(column.title());
      }
    }

    void gain(String gain) {
      if (!wanted.isEmpty()) {
        found.add(new ColumnHint(String.join(",", wanted), gain));
      }
      wanted.clear();
    }
  }
}
