package org.jobverdict.facts.series;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What was measured on one of a job's nodes, and the choice among rival series of a name. */
final class Readings {
  /** The job's own first, and a total before its parts. */
  private enum Origin {
    JOB,
    JOB_PARTS,
    NODE,
    NODE_PARTS;

    static Origin of(SeriesKey key) {
      if (key.job().isEmpty()) {
        return key.part().isEmpty() ? NODE : NODE_PARTS;
      }
      return key.part().isEmpty() ? JOB : JOB_PARTS;
    }

    boolean own() {
      return this == JOB || this == JOB_PARTS;
    }

    boolean parts() {
      return this == JOB_PARTS || this == NODE_PARTS;
    }
  }

  private record Slot(String name, Origin origin) {}

  /** One GPU's use. */
  record Gpu(double average, double covered, double idleAtEnd) {}

  final Holdings.Node node;

  /** The use of the whole job, while that stands in for each node's. */
  @Nullable Curve cpuOfJob;

  private final Grid grid;
  private final Map<Slot, Sum> sums = new HashMap<>();
  private final Map<Slot, Map<Integer, Double>> useOfCpus = new HashMap<>();
  private final Map<Origin, Map<String, Gpu>> useOfGpus = new TreeMap<>();

  Readings(Holdings.Node node, Grid grid) {
    this.node = node;
    this.grid = grid;
  }

  void add(Series series, Curve curve) {
    SeriesKey key = series.key();
    Origin origin = Origin.of(key);
    Kind kind = Kind.of(key.name());
    int number = Holdings.number(key.part());
    // A task's figure does not say which GPUs it stands for.
    if (origin.parts()
        && ((kind == Kind.CORE_SHARE && number < 0) || (kind.ofGpus() && key.ofTask()))) {
      return;
    }
    boolean fixed = !origin.parts() || kind == Kind.CORE_SHARE || kind.ofGpus();
    sums.computeIfAbsent(
            new Slot(key.name(), origin), slot -> fixed ? new FixedSum(grid) : new LooseSum(grid))
        .add(series, curve);
    boolean idle = key.name().equals(SeriesNames.CPU_IDLE);
    if (origin.parts() && (idle || key.name().equals(SeriesNames.CPU))) {
      useOfCpus
          .computeIfAbsent(new Slot(key.name(), origin), slot -> new HashMap<>())
          .putIfAbsent(number, idle ? 100 - curve.average : curve.average);
    }
    if (origin.parts() && key.name().equals(SeriesNames.GPU)) {
      double idleAtEnd = Stretches.below(curve, Idleness.GPU_PERCENT, grid).atEnd();
      useOfGpus
          .computeIfAbsent(origin, each -> new TreeMap<>())
          .putIfAbsent(key.part(), new Gpu(curve.average, curve.covered(), idleAtEnd));
    }
  }

  /** In the unit of the name: the mean of the job's CPUs or GPUs here, or the sum of parts. */
  @Nullable Curve of(String name) {
    if (name.equals(SeriesNames.CPU)) {
      return cpu();
    }
    List<Curve> rivals = new ArrayList<>();
    for (Origin origin : Origin.values()) {
      offer(rivals, curve(name, origin));
    }
    return best(rivals);
  }

  private @Nullable Curve cpu() {
    if (cpuOfJob != null) {
      return cpuOfJob;
    }
    List<Curve> rivals = new ArrayList<>();
    for (Origin origin : List.of(Origin.JOB, Origin.JOB_PARTS)) {
      Curve busy = curve(SeriesNames.BUSY_CORES, origin);
      if (busy != null && node.coresKnown()) {
        offer(rivals, busy.times(100 / node.weight()));
      }
      offer(rivals, curve(SeriesNames.CPU, origin));
    }
    // Where the scheduler counts cores and the node counts threads, one thread fills a core.
    double threads = node.cores() == 0 ? 1 : Math.max(1, (double) node.ownCpus() / node.cores());
    for (Origin origin : List.of(Origin.NODE, Origin.NODE_PARTS)) {
      Curve idle = curve(SeriesNames.CPU_IDLE, origin);
      for (Curve busy : new @Nullable Curve[] {curve(SeriesNames.CPU, origin), rest(idle)}) {
        offer(rivals, busy == null ? null : busy.map(value -> percent(value * threads)));
      }
    }
    return best(rivals);
  }

  private static @Nullable Curve rest(@Nullable Curve idle) {
    if (idle == null) {
      return null;
    }
    Curve busy = idle.map(value -> 100 - value);
    for (int slot = 0; slot < busy.low.length; slot++) {
      busy.low[slot] = 100 - idle.high[slot];
      busy.high[slot] = 100 - idle.low[slot];
    }
    return busy;
  }

  static double percent(double value) {
    return Math.max(0, Math.min(100, value));
  }

  private @Nullable Curve curve(String name, Origin origin) {
    Sum sum = sums.get(new Slot(name, origin));
    if (sum == null || !(origin.own() || node.owns(name, origin.parts()))) {
      return null;
    }
    Kind kind = Kind.of(name);
    if (origin.parts() && kind == Kind.CORE_SHARE) {
      int wanted = origin.own() ? node.cores() : node.ownCpus();
      return sum.parts() == wanted ? sum.curve().times(1.0 / wanted) : null;
    }
    if (origin.parts() && kind.ofGpus()) {
      boolean all = node.gpus() < 0 ? origin.own() : sum.parts() == node.gpus();
      return all ? sum.curve().times(kind == Kind.GPU_MEAN ? 1.0 / sum.parts() : 1) : null;
    }
    return kind.ofGpus() && node.gpus() == 0 ? null : sum.curve();
  }

  private static void offer(List<Curve> rivals, @Nullable Curve curve) {
    if (curve != null && curve.covered() > 0) {
      rivals.add(curve);
    }
  }

  /** The first that covers enough to judge by, or else the one that covers most. */
  private @Nullable Curve best(List<Curve> rivals) {
    Curve best = null;
    for (Curve rival : rivals) {
      if (grid.coveredBy(rival.covered())) {
        return rival;
      }
      best = best == null || rival.covered() > best.covered() ? rival : best;
    }
    return best;
  }

  /** The job's GPUs that reported enough here. */
  List<Gpu> gpus() {
    List<Gpu> best = List.of();
    for (Map.Entry<Origin, Map<String, Gpu>> each : useOfGpus.entrySet()) {
      if (each.getKey().own() ? node.gpus() != 0 : node.owns(SeriesNames.GPU, true)) {
        List<Gpu> sound =
            each.getValue().values().stream().filter(gpu -> grid.coveredBy(gpu.covered)).toList();
        best = sound.size() > best.size() ? sound : best;
      }
    }
    return best;
  }

  /** The use of the job's least busy core here, as a curve's average; null unless all reported. */
  @Nullable Curve leastCore() {
    List<Curve> rivals = new ArrayList<>();
    for (Origin origin : List.of(Origin.JOB_PARTS, Origin.NODE_PARTS)) {
      for (String name : List.of(SeriesNames.CPU, SeriesNames.CPU_IDLE)) {
        Curve all = curve(name, origin);
        Map<Integer, Double> use = useOfCpus.get(new Slot(name, origin));
        if (all != null && use != null) {
          all.average =
              percent(Siblings.leastCore(use, node.cpusOrSize(), node.share.threadsPerCore()));
          offer(rivals, all);
        }
      }
    }
    return best(rivals);
  }
}
