package org.jobverdict.sample;

import static org.jobverdict.sample.SlurmText.cpuTime;
import static org.jobverdict.sample.SlurmText.duration;
import static org.jobverdict.sample.SlurmText.time;

import java.io.IOException;
import java.io.Writer;
import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jobverdict.sample.Workload.Launch;
import org.jobverdict.sample.Workload.Monitoring;

/** Prints one job and its steps as {@code sacct -P} does. */
final class SacctRows {
  private static final double SCRIPT_CPU_SECONDS = 0.04;
  private static final long SCRIPT_BYTES = 11L << 20;

  private enum Column {
    ID("JobID"),
    RAW_ID("JobIDRaw"),
    CLUSTER("Cluster"),
    USER("User"),
    ACCOUNT("Account"),
    PARTITION("Partition"),
    QOS("QOS"),
    STATE("State"),
    EXIT_CODE("ExitCode"),
    SUBMIT("Submit"),
    START("Start"),
    END("End"),
    ELAPSED("Elapsed"),
    TIMELIMIT("Timelimit"),
    NODES("NNodes"),
    NODE_LIST("NodeList"),
    CPUS("NCPUS"),
    REQ_CPUS("ReqCPUS"),
    TASKS("NTasks"),
    REQ_MEM("ReqMem"),
    ALLOC_TRES("AllocTRES"),
    TOTAL_CPU("TotalCPU"),
    MAX_RSS("MaxRSS"),
    USAGE_IN("TRESUsageInTot"),
    USAGE_OUT("TRESUsageOutTot"),
    ADMIN_COMMENT("AdminComment"),
    JOB_NAME("JobName"),
    SUBMIT_LINE("SubmitLine");

    final String title;

    Column(String title) {
      this.title = title;
    }
  }

  private record Step(
      String id, String name, int nodes, int tasks, double cpuSeconds, long bytes, boolean works) {}

  private final SampleJob job;
  private final Workload workload;
  private final Writer out;
  private final Map<Column, String> row = new EnumMap<>(Column.class);

  private SacctRows(SampleJob job, Writer out) {
    this.job = job;
    this.workload = job.workload();
    this.out = out;
  }

  static String header() {
    StringJoiner line = new StringJoiner("|", "", "\n");
    for (Column column : Column.values()) {
      line.add(column.title);
    }
    return line.toString();
  }

  static void write(SampleJob job, Writer out) throws IOException {
    SacctRows rows = new SacctRows(job, out);
    rows.describeRequest();
    if (job.workload().state().equals("PENDING")) {
      rows.writeWaiting();
    } else {
      rows.writeRun();
      rows.writeSteps();
    }
  }

  private void describeRequest() {
    row.put(Column.ID, job.id());
    row.put(Column.RAW_ID, Long.toString(job.rawId()));
    row.put(Column.CLUSTER, "demo");
    row.put(Column.USER, job.userName());
    row.put(Column.ACCOUNT, job.account());
    row.put(Column.PARTITION, job.partition());
    row.put(Column.QOS, "normal");
    row.put(Column.STATE, workload.state());
    row.put(Column.EXIT_CODE, exitCode());
    row.put(Column.SUBMIT, time(job.submit()));
    row.put(Column.TIMELIMIT, duration(job.limitSeconds()));
    row.put(Column.NODES, Integer.toString(job.nodes()));
    row.put(Column.REQ_CPUS, Integer.toString(job.cores()));
    row.put(Column.REQ_MEM, job.memoryGib() * job.nodes() + "G");
    row.put(Column.JOB_NAME, job.name());
    row.put(Column.SUBMIT_LINE, submitLine());
  }

  private void writeWaiting() throws IOException {
    row.put(Column.START, "Unknown");
    row.put(Column.END, "Unknown");
    row.put(Column.ELAPSED, duration(0));
    row.put(Column.NODE_LIST, "None assigned");
    row.put(Column.CPUS, Integer.toString(job.cores()));
    row.put(Column.TOTAL_CPU, cpuTime(0));
    print();
  }

  private void writeRun() throws IOException {
    row.put(Column.START, time(job.start()));
    row.put(Column.END, running() ? "Unknown" : time(job.start() + job.elapsedSeconds()));
    row.put(Column.ELAPSED, duration(job.elapsedSeconds()));
    row.put(Column.NODE_LIST, job.nodeList());
    row.put(Column.CPUS, Integer.toString(job.cores()));
    row.put(Column.ALLOC_TRES, "billing=" + job.cores() + "," + resources(job.nodes()));
    double script = workload.launch() == Launch.MPI ? SCRIPT_CPU_SECONDS : 0;
    row.put(Column.TOTAL_CPU, cpuTime(measured() ? job.cpuSeconds() + script : 0));
    if (workload.monitoring() == Monitoring.SUMMARY) {
      row.put(Column.ADMIN_COMMENT, JobSummary.of(job));
    }
    print();
  }

  private void writeSteps() throws IOException {
    for (Column jobOnly :
        new Column[] {
          Column.USER,
          Column.PARTITION,
          Column.QOS,
          Column.TIMELIMIT,
          Column.REQ_MEM,
          Column.ADMIN_COMMENT
        }) {
      row.remove(jobOnly);
    }
    row.put(Column.SUBMIT, time(job.start()));
    boolean mpi = workload.launch() == Launch.MPI;
    String first = workload.launch() == Launch.SALLOC ? "interactive" : "batch";
    writeStep(
        mpi
            ? new Step(first, first, 1, 1, SCRIPT_CPU_SECONDS, SCRIPT_BYTES, false)
            : new Step(first, first, 1, 1, job.cpuSeconds(), job.usedBytesPerNode(), true));
    writeStep(new Step("extern", "extern", job.nodes(), job.nodes(), 0, 0, false));
    if (mpi) {
      long bytes = job.usedBytesPerNode() * job.nodes();
      writeStep(new Step("0", job.name(), job.nodes(), job.cores(), job.cpuSeconds(), bytes, true));
    }
  }

  private void writeStep(Step step) throws IOException {
    boolean extern = step.id().equals("extern");
    String cores = Integer.toString(step.nodes() * job.coresPerNode());
    row.put(Column.ID, job.id() + "." + step.id());
    row.put(Column.RAW_ID, job.rawId() + "." + step.id());
    row.put(Column.STATE, extern && !running() ? "COMPLETED" : stepState());
    row.put(Column.EXIT_CODE, extern ? "0:0" : killed() ? "0:15" : exitCode());
    row.put(Column.NODES, Integer.toString(step.nodes()));
    row.put(Column.NODE_LIST, step.nodes() == 1 ? job.node(0) : job.nodeList());
    row.put(Column.CPUS, cores);
    row.put(Column.REQ_CPUS, cores);
    row.put(Column.TASKS, Integer.toString(step.tasks()));
    row.put(Column.ALLOC_TRES, resources(step.nodes()));
    row.put(Column.JOB_NAME, step.name());
    row.put(Column.SUBMIT_LINE, step.id().equals("0") ? "srun ./" + job.name() : "");
    if (measured()) {
      long read = step.works() ? job.elapsedSeconds() * (20_000 + job.rawId() % 97 * 3000) : 2012;
      row.put(Column.TOTAL_CPU, cpuTime(step.cpuSeconds()));
      row.put(Column.MAX_RSS, step.bytes() / step.tasks() / 1024 + "K");
      row.put(Column.USAGE_IN, usage(step, read));
      row.put(Column.USAGE_OUT, "energy=0,fs/disk=" + read / 3);
    }
    print();
  }

  private String usage(Step step, long readBytes) {
    String gpu = "";
    if (workload.gpus() > 0) {
      int gpus = step.works() ? workload.gpus() * step.nodes() : 0;
      long mebibytes = (job.usedBytesPerGpu() * gpus) >> 20;
      gpu = ",gres/gpumem=" + mebibytes + "M,gres/gpuutil=" + Math.round(job.gpuPercent() * gpus);
    }
    long kibibytes = step.bytes() / 1024;
    String cpu = duration((long) step.cpuSeconds());
    String memory = ",mem=" + kibibytes + "K,pages=0,vmem=" + kibibytes * 5 / 4 + "K";
    return "cpu=" + cpu + ",energy=0,fs/disk=" + readBytes + gpu + memory;
  }

  private String resources(int nodes) {
    int gpus = workload.gpus() * nodes;
    String gres = gpus == 0 ? "" : ",gres/gpu:a100=" + gpus + ",gres/gpu=" + gpus;
    String memory = ",mem=" + job.memoryGib() * nodes + "G";
    return "cpu=" + job.coresPerNode() * nodes + gres + memory + ",node=" + nodes;
  }

  private String submitLine() {
    String gpus = workload.gpus() == 0 ? "" : " -p gpu --gres=gpu:" + workload.gpus();
    String script = " " + job.name() + ".sh";
    return switch (workload.launch()) {
      case SCRIPT -> "sbatch -c " + job.coresPerNode() + gpus + script;
      case ARRAY -> "sbatch --array=0-" + (DemoCluster.ARRAY_TASKS - 1) + script;
      case MPI -> "sbatch -N " + job.nodes() + " -n " + job.cores() + gpus + script;
      case SALLOC -> "salloc -c " + job.coresPerNode() + gpus;
    };
  }

  private String exitCode() {
    return switch (workload.state()) {
      case "FAILED" -> job.rawId() % 2 == 0 ? "127:0" : "1:0";
      case "OUT_OF_MEMORY" -> "0:125";
      default -> "0:0";
    };
  }

  private String stepState() {
    return killed() ? "CANCELLED" : workload.state();
  }

  private boolean killed() {
    String state = workload.state();
    return state.equals("TIMEOUT") || state.equals("NODE_FAIL") || state.startsWith("CANCELLED");
  }

  private boolean running() {
    return workload.state().equals("RUNNING");
  }

  private boolean measured() {
    return workload.monitoring() != Monitoring.NOTHING;
  }

  private void print() throws IOException {
    StringJoiner line = new StringJoiner("|", "", "\n");
    for (Column column : Column.values()) {
      line.add(row.getOrDefault(column, ""));
    }
    out.write(line.toString());
  }
}
