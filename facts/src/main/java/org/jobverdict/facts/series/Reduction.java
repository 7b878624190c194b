package org.jobverdict.facts.series;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jobverdict.facts.incident.Stall;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jspecify.annotations.Nullable;

/**
 * Turns series into the metrics of one job over one span. It keeps no series, so memory grows with
 * nodes and names but not with time, and their order makes no difference. Not thread-safe.
 */
public final class Reduction {
  private static final int MOST_UNBELIEVABLE = 10;

  /** How far the worst of the job's nodes reported: until which second, and for how many. */
  public record Reach(long until, double seconds) {}

  private final JobRecord job;
  private final @Nullable Topology topology;
  private final Holdings holdings;
  private final Grid grid;
  private final Map<String, Readings> readings = new LinkedHashMap<>();
  private final Set<String> names = new TreeSet<>();
  private final List<SeriesKey> unbelievable = new ArrayList<>();

  /** The busy cores of the whole job. */
  private @Nullable Curve total;

  private Reduction(JobRecord job, Instant from, Instant to, @Nullable Topology topology) {
    this.job = job;
    this.topology = topology;
    holdings = new Holdings(job);
    grid = Grid.of(from.getEpochSecond(), to.getEpochSecond(), holdings.nodes().size());
    holdings.nodes().forEach(node -> readings.put(node.share.node(), new Readings(node, grid)));
  }

  /** The span is the job's run or a part of it, and coverage is a share of that span. */
  public static Reduction of(JobRecord job, Instant from, Instant to, @Nullable Topology topology) {
    return new Reduction(job, from, to, topology);
  }

  /** Says that the job had its nodes to itself, however many cores it was given. */
  public Reduction exclusive() {
    holdings.exclusive();
    return this;
  }

  /**
   * Takes any series, and ignores what is not the job's. Give it other jobs' cores and GPUs too:
   * they show the node's size. A key comes once, with all of its points; a repeat is ignored.
   */
  public void add(Series series) {
    SeriesKey key = series.key();
    Readings node = readings.get(key.node());
    if (node == null || !(key.job().isEmpty() || holdings.isJob(key.job()))) {
      return;
    }
    Curve curve = Curve.of(series, grid);
    if (curve.nonsense && unbelievable.size() < MOST_UNBELIEVABLE) {
      unbelievable.add(key);
    }
    if (curve.nonsense || curve.covered() == 0) {
      return;
    }
    if (!key.job().isEmpty()
        && key.name().equals(SeriesNames.BUSY_CORES)
        && key.part().equals(SeriesNames.WHOLE_JOB)) {
      total = total == null || curve.covered() > total.covered() ? curve : total;
      return;
    }
    if (key.job().isEmpty()) {
      node.node.observe(key, curve);
    }
    if (!key.job().isEmpty() || node.node.mayOwn(key)) {
      node.add(series, curve);
      names.add(key.name());
    }
  }

  /**
   * Whether a series shows this job and no other. Nodes tell their size through series, so ask once
   * {@code node-cores}, or the series of all CPUs and GPUs, have been added.
   */
  public boolean owns(SeriesKey key) {
    Holdings.Node node = holdings.node(key.node());
    if (node == null || !key.job().isEmpty()) {
      return node != null && holdings.isJob(key.job());
    }
    return node.mayOwn(key) && node.owns(key.name(), !key.part().isEmpty());
  }

  /** By name; empty if nothing of the job was measured. */
  public List<Metric> metrics() {
    List<Readings> nodes = settled();
    Map<String, Metric> metrics = new TreeMap<>();
    Derived derived = new Derived(job, metrics, nodes, grid);
    Set<String> wanted = new TreeSet<>(names);
    wanted.add(SeriesNames.CPU);
    wanted.remove(SeriesNames.NODE_CORES);
    for (String name : wanted) {
      Across across = Across.of(Kind.of(name), nodes, grid, node -> node.of(name));
      if (across != null) {
        metrics.put(name, across.metric(name));
        if (name.equals(SeriesNames.CPU)) {
          derived.fromCpu(across, idle());
        } else if (name.equals(SeriesNames.MEMORY)) {
          derived.fromMemory(across);
        }
      }
    }
    derived.fromGpus();
    derived.ratios();
    derived.totals();
    if (topology != null && nodes.size() > 1 && !metrics.isEmpty()) {
      derived.put(MetricNames.NETWORK_LOCALITY, topology.spread(readings.keySet()), 1);
    }
    return List.copyOf(metrics.values());
  }

  /** The first few series that were left out because most of their points cannot be true. */
  public List<SeriesKey> unbelievable() {
    return List.copyOf(unbelievable);
  }

  /** Of the series that the metric of that name is made of. Null if a node that should has none. */
  public @Nullable Reach reach(String name) {
    long until = Long.MAX_VALUE;
    double seconds = Double.POSITIVE_INFINITY;
    for (Readings node : settled()) {
      if (Kind.of(name).ofGpus() && node.node.gpus() == 0) {
        continue;
      }
      Curve curve = node.of(name);
      if (curve == null) {
        return null;
      }
      int last = curve.slots().max().orElseThrow();
      until = Math.min(until, grid.start(last) + (long) curve.seconds[last]);
      seconds = Math.min(seconds, curve.covered());
    }
    return until == Long.MAX_VALUE ? null : new Reach(until, seconds);
  }

  /** What the metric of that name is made of, as one series for each node that has it. */
  public List<Series> byNode(String name) {
    List<Series> all = new ArrayList<>();
    settled();
    readings.forEach(
        (node, measured) -> {
          Curve curve = measured.of(name);
          if (curve != null) {
            Series.Builder series =
                Series.builder(new SeriesKey(node, name, "", ""), (int) grid.width());
            curve
                .slots()
                .forEach(
                    i -> series.add(grid.start(i), curve.mean[i], curve.low[i], curve.high[i]));
            all.add(series.build());
          }
        });
    return all;
  }

  /** The stretches of at least that length in which the job was idle, having worked in the span. */
  public List<Stall> stalls(Duration shortest) {
    Stretches idle = idle();
    if (idle == null) {
      return List.of();
    }
    List<String> nodes = List.copyOf(readings.keySet());
    return idle.all().stream()
        .filter(each -> each.afterOther() && each.seconds() >= shortest.toSeconds())
        .map(
            each ->
                new Stall(
                    job.id(),
                    job.user(),
                    job.partition(),
                    nodes,
                    Instant.ofEpochSecond(each.from()),
                    Instant.ofEpochSecond(each.to())))
        .toList();
  }

  /** The nodes, with the job's total standing in for all where their own CPU use is too little. */
  private List<Readings> settled() {
    List<Readings> nodes = List.copyOf(readings.values());
    Curve busy = total;
    Integer cores = job.cores();
    if (busy != null && cores != null && cores > 0) {
      nodes.forEach(node -> node.cpuOfJob = null);
      Across own = Across.of(Kind.CORE_SHARE, nodes, grid, node -> node.of(SeriesNames.CPU));
      double seconds = own == null ? 0 : own.metric(SeriesNames.CPU).coverage() * grid.seconds();
      if (!grid.coveredBy(seconds) && busy.covered() > seconds) {
        Curve use = busy.times(100.0 / cores);
        nodes.forEach(node -> node.cpuOfJob = use);
      }
    }
    return nodes;
  }

  private @Nullable Stretches idle() {
    boolean mayHaveGpus = !JobFacts.of(job).job().withoutGpus();
    return Idleness.of(settled(), grid, mayHaveGpus);
  }
}
