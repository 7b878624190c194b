package org.jobverdict.facts.job;

import static org.jobverdict.facts.job.Known.orNaN;
import static org.jobverdict.facts.job.Known.whole;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;
import org.jobverdict.facts.job.Usage.Scope;
import org.jspecify.annotations.Nullable;

/** Folds a run's steps into its record. The order of the steps does not matter, nor do repeats. */
public final class StepFold {
  /** Of one core over the run: more than the sleeping process that holds an extern step open. */
  private static final double REAL_WORK = 0.05;

  /** Steps that explain less of the job's CPU time than this are not all there. */
  private static final double EXPLAINED_SHARE = 0.9;

  /** Above an hour, sacct prints each CPU time in whole seconds. */
  private static final double ROUNDING_SECONDS = 2;

  private static final Comparator<Step> LATER_REPORT =
      Comparator.comparing((Step step) -> !step.unfinished())
          .thenComparingDouble(step -> orZero(step.durationSeconds()))
          .thenComparingDouble(step -> orZero(step.memoryBytes()) + orZero(step.taskMemoryBytes()))
          .thenComparingDouble(step -> orZero(step.cpuSeconds()))
          .thenComparing((a, b) -> a.equals(b) ? 0 : a.toString().compareTo(b.toString()));

  private final JobRecord job;
  private final Collection<Step> steps;
  private final double elapsed;

  private StepFold(JobRecord job, List<Step> listed) {
    Map<String, Step> byName = new TreeMap<>();
    for (Step step : listed) {
      byName.merge(step.name(), step, BinaryOperator.maxBy(LATER_REPORT));
    }
    this.job = job;
    this.steps = List.copyOf(byName.values());
    this.elapsed = orNaN(job.elapsedSeconds());
  }

  public static JobRecord fold(JobRecord job, List<Step> steps) {
    return steps.isEmpty() || job.neverStarted() ? job : new StepFold(job, steps).fold();
  }

  private JobRecord fold() {
    JobRecord.Builder folded = job.toBuilder();
    folded.launchMode = launchMode();
    double tasks = largest(step -> step.extern() ? Double.NaN : step.tasks());
    folded.tasks = tasks > 0 ? Integer.valueOf((int) tasks) : job.tasks();
    // Accounting leaves running steps out, so a running job's figures would make it look idle.
    if (!job.unfinished()) {
      folded.usage = usage();
    }
    return folded.build();
  }

  private @Nullable LaunchMode launchMode() {
    boolean launched = false;
    boolean shell = false;
    for (Step step : steps) {
      if (step.name().equals(Step.BATCH)) {
        return LaunchMode.BATCH;
      }
      shell |= step.name().equals(Step.INTERACTIVE);
      launched |= step.launched();
    }

    boolean bare = shell || (launched && !job.laterPart());
    return Known.first(job.launchMode(), bare ? LaunchMode.INTERACTIVE : null);
  }

  private Usage usage() {
    double own = orNaN(job.usage().cpuSeconds());
    double listed = 0;
    double polled = 0;
    boolean cutShort = false;
    List<Step> silent = new ArrayList<>();
    for (Step step : steps) {
      if (step.lostItsCpuTime() && Double.isNaN(step.polledCpuSeconds())) {
        silent.add(step);
      }
      cutShort |= step.unfinished() && !step.extern() && Double.isNaN(own);
      listed += orZero(step.cpuSeconds());
      polled += orZero(step.bestCpuSeconds() - step.cpuSeconds());
    }
    boolean brief = silent.isEmpty() || Overlap.seconds(silent) < elapsed / 2;
    if (cutShort || !brief) {
      return new Usage(null, null, null, null, null, null, null, null, Scope.STEP_LOST);
    }
    double cpu = (Double.isNaN(own) ? listed : own) + polled;
    boolean memoryKnown = memoryCoversTheWork(cpu);
    boolean gpuKnown = gpuCoversTheWork(cpu);
    return new Usage(
        cpu > 0 ? cpu : null,
        whole(largest(this::reportedMemory)),
        memoryKnown ? whole(Overlap.peak(steps, this::memoryBound)) : null,
        memoryKnown ? whole(Overlap.peak(steps, this::nodeMemoryBound)) : null,
        gpuKnown ? Overlap.peak(steps, Step::gpuPercentSum) : null,
        gpuKnown ? whole(Overlap.peak(steps, Step::gpuMemoryBytes)) : null,
        whole(sum(Step::readBytes)),
        whole(sum(Step::writtenBytes)),
        scope(own));
  }

  private Scope scope(double ownCpuSeconds) {
    if (sum(Step::cpuSeconds) + ROUNDING_SECONDS < ownCpuSeconds * EXPLAINED_SHARE) {
      return Scope.SOME_STEPS;
    }
    if (job.nodeCount() == null || job.nodeCount() < 2) {
      return Scope.WHOLE_JOB;
    }
    for (Step step : steps) {
      boolean measured =
          step.bestCpuSeconds() > 0 || reportedMemory(step) > 0 || Double.isNaN(step.cpuSeconds());
      if ((step.launched() && measured) || (step.extern() && didRealWork(step))) {
        return Scope.WHOLE_JOB;
      }
    }
    return Scope.FIRST_NODE;
  }

  /** Steps too short to be sampled have no figure, which matters only if they did the work. */
  private boolean memoryCoversTheWork(double cpuSeconds) {
    boolean any = false;
    double unseen = 0;
    for (Step step : steps) {
      boolean sampled = reportedMemory(step) > 0;
      if (sampled && Double.isNaN(memoryBound(step))) {
        return false;
      }
      unseen += sampled ? 0 : orZero(step.bestCpuSeconds());
      any |= sampled && (!step.extern() || didRealWork(step));
    }
    return any && !mostOfTheWork(unseen, cpuSeconds);
  }

  /** The extern step reports 0 whatever happens in it. */
  private boolean gpuCoversTheWork(double cpuSeconds) {
    boolean any = false;
    double unseen = 0;
    for (Step step : steps) {
      boolean blind =
          Double.isNaN(step.gpuPercentSum()) || (step.extern() && step.gpuPercentSum() == 0);
      // On several nodes, such a step may have had GPUs that no other step could see.
      if (blind && step.launched() && didRealWork(step) && orNaN(job.nodeCount()) > 1) {
        return false;
      }
      unseen += blind ? orZero(step.bestCpuSeconds()) : 0;
      any |= !blind && !step.extern();
    }
    return any && !mostOfTheWork(unseen, cpuSeconds);
  }

  private boolean didRealWork(Step step) {
    return realWork(step.bestCpuSeconds());
  }

  private boolean mostOfTheWork(double partSeconds, double cpuSeconds) {
    return realWork(partSeconds) && partSeconds > cpuSeconds / 2;
  }

  private boolean realWork(double cpuSeconds) {
    return cpuSeconds > Math.max(1, REAL_WORK * elapsed);
  }

  private double reportedMemory(Step step) {
    return step.memoryBytes() > 0
        ? step.memoryBytes()
        : positive(step.taskMemoryBytes()) * (step.tasks() > 0 ? step.tasks() : 1);
  }

  /** NaN where only one task's peak is known, and not how many tasks there were. */
  private double memoryBound(Step step) {
    // Older releases give the last sample as the total, which can be below one task's peak.
    return step.memoryBytes() > 0
        ? Math.max(step.memoryBytes(), orZero(step.taskMemoryBytes()))
        : positive(step.taskMemoryBytes()) * tasks(step);
  }

  private double nodeMemoryBound(Step step) {
    double fullest = positive(step.taskMemoryBytes()) * Math.ceil(tasks(step) / step.nodes());
    return fullest < memoryBound(step) ? fullest : memoryBound(step);
  }

  private double tasks(Step step) {
    if (step.tasks() > 0) {
      return step.tasks();
    }
    if (step.launched()) {
      return orNaN(job.cores()) == 1 ? 1 : Double.NaN;
    }
    return step.extern() && job.nodeCount() != null ? job.nodeCount() : 1;
  }

  private double largest(ToDoubleFunction<Step> figure) {
    double largest = Double.NaN;
    for (Step step : steps) {
      double value = figure.applyAsDouble(step);
      largest = Double.isNaN(largest) || value > largest ? value : largest;
    }
    return largest;
  }

  private double sum(ToDoubleFunction<Step> figure) {
    double sum = Double.NaN;
    for (Step step : steps) {
      double value = figure.applyAsDouble(step);
      sum = Double.isNaN(value) ? sum : orZero(sum) + value;
    }
    return sum;
  }

  private static double positive(double value) {
    return value > 0 ? value : Double.NaN;
  }

  private static double orZero(double value) {
    return Known.orElse(value, 0);
  }
}
