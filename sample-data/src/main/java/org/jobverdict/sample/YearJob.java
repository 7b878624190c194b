package org.jobverdict.sample;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.jobverdict.sample.Habit.Shape;

/** One job of the demo's year. Its record and its series agree. Times are in seconds since 1970. */
public final class YearJob {
  private static final List<String> ACCOUNTS =
      List.of("biology", "physics", "chemistry", "climate", "computing", "engineering");
  private static final double GPU_BYTES = 40.0 * (1L << 30);
  private static final double IDLE_CORE_PERCENT = 0.05;
  private static final int SAMPLES = 60;

  /** The quarters that a job has of one node. */
  record Seat(Node node, List<Integer> quarters) {}

  private final long id;
  private final Request request;
  private final long start;
  private final long end;
  private final String state;
  private final List<Seat> seats;
  private final List<Trouble> stalls;

  YearJob(
      long id,
      Request request,
      long start,
      long end,
      String state,
      List<Seat> seats,
      List<Trouble> stalls) {
    this.id = id;
    this.request = request;
    this.start = start;
    this.end = end;
    this.state = state;
    this.seats = List.copyOf(seats);
    this.stalls =
        stalls.stream().filter(stall -> stall.from() < end && start < stall.to()).toList();
  }

  public String id() {
    return Long.toString(id);
  }

  public String user() {
    return userName(request.user());
  }

  static String userName(int number) {
    return (number < 10 ? "u0" : "u") + number;
  }

  public long submit() {
    return request.submit();
  }

  public long start() {
    return start;
  }

  public long end() {
    return end;
  }

  List<Seat> seats() {
    return seats;
  }

  /** A line of jobverdict's JSON Lines, as the scheduler would describe the job at that time. */
  String json(long now) {
    int nodes = seats.size();
    StringJoiner fields = new StringJoiner(",", "{", "}\n");
    fields.add(text("id", id()));
    fields.add(text("user", user()));
    fields.add(text("account", ACCOUNTS.get(request.user() % ACCOUNTS.size())));
    fields.add(text("partition", request.habit().partition()));
    fields.add(text("qos", "normal"));
    fields.add(text("name", request.name()));
    fields.add(text("commandLine", commandLine()));
    fields.add("\"submit\":" + submit() + ",\"timeLimitSeconds\":" + request.limit());
    fields.add("\"nodeCount\":" + nodes + ",\"cores\":" + request.cores() * nodes);
    fields.add("\"requestedCores\":" + request.cores() * nodes);
    fields.add("\"gpus\":" + request.gpus() * nodes + ",\"memoryBytes\":" + memoryBytes() * nodes);
    if (now < start) {
      return fields.add(text("state", "PENDING")).toString();
    }
    fields.add("\"start\":" + start + ",\"elapsedSeconds\":" + (Math.min(now, end) - start));
    fields.add("\"tasks\":" + (mpi() ? request.cores() * nodes : 1));
    fields.add(seats.stream().map(this::share).collect(joining(",", "\"allocation\":[", "]")));
    if (request.gpus() > 0) {
      fields.add(text("gpuModel", "a100"));
    }
    if (now < end) {
      return fields.add(text("state", "RUNNING")).toString();
    }
    fields.add(text("state", state));
    fields.add("\"end\":" + end + ",\"exitCode\":" + (state.equals("FAILED") ? 127 : 0));
    return fields.add(usage()).toString();
  }

  private String commandLine() {
    String size =
        mpi()
            ? "-N " + seats.size() + " -n " + request.cores() * seats.size()
            : "-c " + request.cores();
    String options =
        "-p "
            + request.habit().partition()
            + " "
            + size
            + (request.gpus() == 0 ? "" : " --gres=gpu:" + request.gpus());
    return request.habit().work().launch() == Workload.Launch.SALLOC
        ? "salloc " + options
        : "sbatch " + options + " " + request.name() + ".sh";
  }

  private String share(Seat seat) {
    return "{"
        + text("node", seat.node().name())
        + (",\"coreIds\":" + coreIds(seat) + ",\"threadsPerCore\":1")
        + (",\"nodeCores\":" + seat.node().cores() + ",\"nodeGpus\":" + seat.node().gpus())
        + (",\"gpus\":" + request.gpus() + ",\"memoryBytes\":" + memoryBytes())
        + gpuIds(seat).stream()
            .map(gpu -> "\"" + gpu + "\"")
            .collect(joining(",", ",\"gpuIds\":[", "]}"));
  }

  private String usage() {
    double working =
        IntStream.range(0, SAMPLES)
                .mapToDouble(i -> activity(start + (end - start) * (2 * i + 1) / (2 * SAMPLES)))
                .sum()
            / SAMPLES;
    StringJoiner metrics = new StringJoiner(",", "\"metrics\":{", "}");
    metrics.add(figure("cpu-core", corePercent(request.cores() - 1) * working));
    if (request.gpus() > 0) {
      metrics.add(figure("gpu", request.gpu() * working));
      metrics.add(figure("gpu-least", gpuPercent(request.gpus() - 1) * working));
      metrics.add(figure("gpu-memory", 100 * gpuMemoryShare(request.gpu())));
    }
    double cpuSeconds =
        request.cpu() / 100 * working * request.cores() * seats.size() * (end - start);
    return figure("cpuSeconds", Math.max(0.01, cpuSeconds))
        + (",\"peakMemoryBytes\":"
            + Math.round(request.memoryShare() * memoryBytes() * seats.size()))
        + ("," + metrics);
  }

  /** What monitoring sees on the job's nodes. */
  public List<Curve> curves() {
    List<Curve> curves = new ArrayList<>();
    for (Seat seat : seats) {
      String node = seat.node().name();
      List<Integer> cores = coreIds(seat);
      for (int i = 0; i < cores.size(); i++) {
        curves.add(
            new Curve(
                node, "cpu", cores.get(i).toString(), false, busy(corePercent(i), curves.size())));
      }
      List<Integer> gpus = gpuIds(seat);
      for (int i = 0; i < gpus.size(); i++) {
        String gpu = gpus.get(i).toString();
        double percent = gpuPercent(i);
        LongToDoubleFunction use = busy(percent, curves.size());
        curves.add(new Curve(node, "gpu", gpu, false, use));
        curves.add(
            new Curve(node, "gpu-power", gpu, false, at -> 55 + 3.2 * use.applyAsDouble(at)));
        curves.add(
            new Curve(
                node, "gpu-memory-bytes", gpu, false, at -> gpuMemoryShare(percent) * GPU_BYTES));
        curves.add(new Curve(node, "gpu-memory-total", gpu, false, at -> GPU_BYTES));
      }
      curves.add(new Curve(node, "memory", "", true, this::memory));
      if (mpi()) {
        LongToDoubleFunction use = busy(request.cpu(), curves.size());
        curves.add(new Curve(node, "power", "", false, at -> 170 + 4.4 * use.applyAsDouble(at)));
        curves.add(
            new Curve(
                node,
                "lustre-write",
                "",
                false,
                at -> activity(at) * ((at - start) % 7200 > 6600 ? 180 : 2)));
      }
    }
    return curves;
  }

  /** Swings and jitters about the mean, less so near 0 and 100. */
  private LongToDoubleFunction busy(double percent, int salt) {
    double room = 0.4 * Math.min(percent, 100 - percent);
    double period = 2400 + id % 7 * 900.0;
    return at -> {
      double swing = 2 * Math.abs(2 * ((at - start) / period % 1) - 1) - 1;
      return activity(at) * (percent + room * (0.5 * swing + noise(at / 60, salt)));
    };
  }

  /** From -0.5 to 0.5, and the same whenever it is asked. */
  private double noise(long minute, int salt) {
    long bits = (id * 1009 + salt) * 0x9E3779B97F4A7C15L + minute * 0xC2B2AE3D27D4EB4FL;
    bits = (bits ^ (bits >>> 31)) * 0xBF58476D1CE4E5B9L;
    return (bits >>> 40) / (double) (1 << 24) - 0.5;
  }

  private double activity(long at) {
    boolean idle = shape() == Shape.HANGS && at > start + request.seconds() / 2;
    for (int i = 0; i < stalls.size(); i++) {
      idle |= stalls.get(i).lastsAt(at);
    }
    return idle ? 0.004 : 1;
  }

  private double memory(long at) {
    double rise =
        shape() == Shape.LEAKS ? request.seconds() : Math.min(900, request.seconds() / 4.0);
    return request.memoryShare() * memoryBytes() * Math.min(1, 0.1 + 0.9 * (at - start) / rise);
  }

  private double corePercent(int index) {
    return shape() == Shape.PACKED
        ? Math.max(
            IDLE_CORE_PERCENT, Math.min(99.5, request.cpu() * request.cores() - 99.5 * index))
        : request.cpu();
  }

  private double gpuPercent(int index) {
    if (shape() != Shape.ONE_GPU) {
      return request.gpu();
    }
    return index == 0 ? request.gpu() * request.gpus() : 0;
  }

  private static double gpuMemoryShare(double gpuPercent) {
    return 0.002 + 0.007 * gpuPercent;
  }

  private List<Integer> coreIds(Seat seat) {
    int each = seat.node().cores() / Node.QUARTERS;
    return IntStream.range(0, request.cores())
        .mapToObj(i -> seat.quarters().get(i / each) * each + i % each)
        .toList();
  }

  private List<Integer> gpuIds(Seat seat) {
    return seat.quarters().subList(0, request.gpus());
  }

  /** On each node. */
  private long memoryBytes() {
    return Math.max(request.cores() * 3L, request.gpus() * 16L) << 30;
  }

  private Shape shape() {
    return request.habit().shape();
  }

  private boolean mpi() {
    return request.habit().work().launch() == Workload.Launch.MPI;
  }

  private static String text(String key, String plain) {
    return "\"" + key + "\":\"" + plain + "\"";
  }

  private static String figure(String key, double value) {
    return "\"" + key + "\":" + Math.round(value * 100) / 100.0;
  }
}
