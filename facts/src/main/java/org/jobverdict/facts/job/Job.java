package org.jobverdict.facts.job;

import static org.jobverdict.facts.job.Known.orNaN;

import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The job as rules see it. Numbers are doubles so that division never truncates; an unknown one is
 * NaN, and an unknown text is null. It holds no figure of use: those are {@link Metric} facts,
 * which can be withheld.
 *
 * @param text name, command line and script in lower case
 * @param waitSeconds from submit to start
 * @param tasks the most tasks in any one step
 * @param nodeCores the size of its smallest node, as is {@code nodeGpus}
 * @param started false only where the record shows that the job never began
 * @param withoutGpus whether the job can be taken to have had no GPU, nor a fraction of one
 * @param unevenAllocation whether its nodes are known to have got different shares
 * @param firstNodeOnly whether it had several nodes but only the first was measured
 */
public record Job(
    String cluster,
    String id,
    @Nullable String user,
    @Nullable String account,
    @Nullable String partition,
    @Nullable String qos,
    @Nullable String reservation,
    @Nullable String name,
    @Nullable String state,
    @Nullable String launchMode,
    @Nullable String commandLine,
    @Nullable String script,
    @Nullable String gpuModel,
    String text,
    double exitCode,
    double waitSeconds,
    double elapsedSeconds,
    double timeLimitSeconds,
    double nodes,
    double cores,
    double requestedCores,
    double tasks,
    double gpus,
    double memoryBytes,
    double nodeCores,
    double nodeGpus,
    boolean started,
    boolean running,
    boolean withoutGpus,
    boolean gpuIdsKnown,
    boolean unevenAllocation,
    boolean firstNodeOnly,
    Map<String, String> attributes) {

  public Job {
    attributes = Map.copyOf(attributes);
  }

  static Job of(JobRecord job, boolean firstNodeOnly) {
    return new Job(
        job.cluster(),
        job.id(),
        job.user(),
        job.account(),
        job.partition(),
        job.qos(),
        job.reservation(),
        job.name(),
        job.state() == null ? null : job.state().name(),
        job.launchMode() == null ? null : job.launchMode().word(),
        job.commandLine(),
        job.script(),
        job.gpuModel(),
        text(job),
        orNaN(job.exitCode()),
        job.submit() == null || job.start() == null
            ? Double.NaN
            : (double) Math.max(0, job.submit().until(job.start(), ChronoUnit.SECONDS)),
        orNaN(job.elapsedSeconds()),
        orNaN(job.timeLimitSeconds()),
        orNaN(job.nodeCount()),
        orNaN(job.cores()),
        orNaN(job.requestedCores()),
        orNaN(job.tasks()),
        orNaN(job.gpus()),
        orNaN(job.memoryBytes()),
        smallest(job.allocation(), NodeShare::nodeCores),
        smallest(job.allocation(), NodeShare::nodeGpus),
        !job.neverStarted(),
        job.state() != null && job.state().running(),
        !mayHaveGpus(job) && !Boolean.TRUE.equals(job.sharesGpu()),
        gpuIdsKnown(job),
        uneven(job),
        firstNodeOnly,
        job.attributes());
  }

  /** Whether the name, command line or script holds the keyword, in any letter case. */
  public boolean mentions(String keyword) {
    return text.contains(keyword.toLowerCase(Locale.ROOT));
  }

  /** Like {@link #mentions}, but not next to a letter: "amber" is in "amber22", not "chamber". */
  public boolean mentionsWord(String keyword) {
    String word = keyword.toLowerCase(Locale.ROOT);
    for (int at = text.indexOf(word);
        at >= 0 && at < text.length();
        at = text.indexOf(word, at + 1)) {
      if (!letterAt(at - 1) && !letterAt(at + word.length())) {
        return true;
      }
    }
    return false;
  }

  /** The value that an outside system attached, or null. */
  public @Nullable String attribute(String key) {
    return attributes.get(key);
  }

  private boolean letterAt(int index) {
    return index >= 0 && index < text.length() && Character.isLetter(text.charAt(index));
  }

  /** Without a GPU count, a partition named after GPUs is reason enough for doubt. */
  static boolean mayHaveGpus(JobRecord job) {
    if (job.gpus() != null) {
      return job.gpus() > 0;
    }
    return (job.partition() != null && job.partition().toLowerCase(Locale.ROOT).contains("gpu"))
        || job.metrics().stream().anyMatch(metric -> metric.name().equals(MetricNames.GPU));
  }

  private static String text(JobRecord job) {
    return (Objects.toString(job.name(), "")
            + '\n'
            + Objects.toString(job.commandLine(), "")
            + '\n'
            + Objects.toString(job.script(), ""))
        .toLowerCase(Locale.ROOT);
  }

  private static boolean gpuIdsKnown(JobRecord job) {
    int ids = 0;
    for (NodeShare share : job.allocation()) {
      ids += share.gpuIds().size();
    }
    return job.gpus() != null && ids >= job.gpus();
  }

  private static boolean uneven(JobRecord job) {
    Integer nodes = job.nodeCount();
    if (nodes == null || nodes < 2 || job.neverStarted()) {
      return false;
    }
    return (job.cores() != null && job.cores() % nodes != 0)
        || (job.gpus() != null && job.gpus() % nodes != 0)
        || differ(job.allocation(), NodeShare::cores)
        || differ(job.allocation(), NodeShare::gpus);
  }

  private static boolean differ(
      List<NodeShare> shares, Function<NodeShare, @Nullable Integer> size) {
    return shares.size() > 1
        && shares.stream().map(size).filter(Objects::nonNull).distinct().count() > 1;
  }

  private static double smallest(
      List<NodeShare> shares, Function<NodeShare, @Nullable Integer> size) {
    double least = shares.isEmpty() ? Double.NaN : Double.POSITIVE_INFINITY;
    for (NodeShare share : shares) {
      least = Math.min(least, orNaN(size.apply(share)));
    }
    return least;
  }
}
