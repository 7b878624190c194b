package org.jobverdict.service.digests;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.service.digests.DigestSettings.Limits;
import org.jspecify.annotations.Nullable;

/** What shows only in the sum of a user's week. The defaults are those that peer tools document. */
enum Habit {
  GPU_IDLE_HOURS(
      24,
      0,
      0,
      Integer.MAX_VALUE,
      "GPUs that did nothing",
      "Your jobs held unused GPUs for %1$,.0f GPU-hours.",
      "Check that the program was built for GPUs and can use as many as you ask for, before you submit more."),
  GPU_LOW(
      50,
      25,
      2,
      15,
      "Low use of GPUs",
      "Your jobs used %2$.0f %% of their GPUs, at most, over %1$,.0f GPU-hours.",
      "Find what keeps the GPUs waiting, often the loading of data. Aim for 50 % or more."),
  CPU_LOW(
      100,
      60,
      0,
      15,
      "Low use of cores",
      "Your jobs without GPUs used %2$.0f %% of their cores over %1$,.0f core-hours.",
      "Measure how the program scales, and ask for the cores that it keeps busy. Aim for 90 %."),
  MEMORY_EXCESS(
      50,
      35,
      0,
      10,
      "Unused memory",
      "At their peaks your jobs used %2$.0f %% of their memory, which left %1$,.0f TB-hours unused.",
      "Lower --mem or --mem-per-cpu to about 1.2 times the peak of earlier runs."),
  TIME_LIMIT_CORES(
      100_000,
      20,
      0,
      10,
      "Time limits far too long",
      "Your jobs without GPUs used %2$.0f %% of their time limits, and asked for %1$,.0f core-hours more than they took.",
      "Set --time from the run times of earlier jobs. They will often start sooner."),
  TIME_LIMIT_GPUS(
      1000,
      20,
      0,
      10,
      "Time limits of GPU jobs far too long",
      "Your GPU jobs used %2$.0f %% of their time limits, and asked for %1$,.0f GPU-hours more than they took.",
      "Set --time from the run times of earlier jobs. They will often start sooner."),
  MANY_SHORT_JOBS(
      500,
      50,
      0,
      Integer.MAX_VALUE,
      "Many very short jobs",
      "%1$,.0f of your jobs, %2$.0f %% of them all, ended almost as soon as they began.",
      "If they failed, try one before you submit many. Otherwise let each job do many tasks.");

  private static final double TERABYTE = 1e12;

  private final double amount;
  private final double percent;
  private final double sharePercent;
  private final int top;
  private final String title;
  private final String measured;
  private final String advice;

  /** A habit that a user has, as their mail gives it. */
  record Found(
      String id,
      String title,
      String measured,
      String advice,
      long jobs,
      double amount,
      double percent) {}

  /** One user's jobs, each with a weight and a percentage. */
  static final class Tally {
    private long jobs;
    private long lowJobs;
    private double weight;
    private double weighted;
    private double unweighted;
    private double largestLoss = -1;
    private @Nullable Run example;

    /** The job that did the most to make the habit. */
    Run example() {
      return requireNonNull(example);
    }

    private double percent() {
      return weighted / weight;
    }
  }

  Habit(
      double amount,
      double percent,
      double sharePercent,
      int top,
      String title,
      String measured,
      String advice) {
    this.amount = amount;
    this.percent = percent;
    this.sharePercent = sharePercent;
    this.top = top;
    this.title = title;
    this.measured = measured;
    this.advice = advice;
  }

  /**
   * Adds the run, if it tells anything of this habit. Its record is read only when it is needed.
   */
  void count(Tally tally, Run run, Supplier<JobRecord> record, DigestSettings settings) {
    double limit = requireNonNullElse(limits(settings).percent(), percent);
    if (this == MANY_SHORT_JOBS) {
      if (!Double.isNaN(run.seconds())) {
        add(tally, run, 1, run.seconds() < settings.shortJob().toSeconds() ? 100 : 0, limit);
      }
      return;
    }
    if (!(run.seconds() >= settings.shortestRun().toSeconds())) {
      return;
    }
    switch (this) {
      case GPU_IDLE_HOURS -> {
        // Of several GPUs only the least busy is known, so one is counted.
        int idle = run.gpu() <= limit ? run.gpus() : run.leastGpu() <= limit ? 1 : 0;
        add(tally, run, idle * run.hours(), 0, limit);
      }
      case GPU_LOW -> add(tally, run, run.gpus() * run.hours(), run.gpu(), limit);
      case CPU_LOW -> {
        // A job that may have had GPUs is unknown, or has a figure for them.
        if (run.gpus() == 0
            && Double.isNaN(run.gpu())
            && !run.is(Outcome.UNKNOWN)
            && Collections.disjoint(run.tags(), settings.sparedTags())) {
          add(tally, run, run.cores() * run.hours(), run.cpu(), limit);
        }
      }
      case MEMORY_EXCESS -> {
        // Only a completed run shows its true peak, and memory beside whole nodes keeps nobody out.
        if (run.completed() && !Double.isNaN(run.memoryShare())) {
          Job job = JobFacts.of(record.get()).job();
          if (!(100 * job.cores() / job.nodes() >= settings.wholeNodePercent() * job.nodeCores())) {
            add(tally, run, job.memoryBytes() / TERABYTE * run.hours(), run.memoryShare(), limit);
          }
        }
      }
      default -> {
        int units = this == TIME_LIMIT_GPUS ? run.gpus() : run.gpus() == 0 ? run.cores() : 0;
        // The length of a session cannot be planned.
        if (units > 0
            && run.completed()
            && !run.tags().contains("interactive")
            && !run.tags().contains("jupyter")) {
          long allowed = requireNonNullElse(record.get().timeLimitSeconds(), 0L);
          add(tally, run, units * (allowed / 3600.0), 100 * run.seconds() / allowed, limit);
        }
      }
    }
  }

  /** By user, for those who have this habit. */
  Map<String, Found> among(Map<String, Tally> tallies, DigestSettings settings) {
    Limits given = limits(settings);
    if (!requireNonNullElse(given.enabled(), true)) {
      return Map.of();
    }
    double total = tallies.values().stream().mapToDouble(this::amountOf).sum();
    double least =
        Math.max(
            requireNonNullElse(given.amount(), amount),
            total * requireNonNullElse(given.sharePercent(), sharePercent) / 100);
    return tallies.entrySet().stream()
        .filter(user -> amountOf(user.getValue()) > 0 && amountOf(user.getValue()) >= least)
        .sorted(
            Comparator.comparingDouble(
                    (Map.Entry<String, Tally> user) -> -amountOf(user.getValue()))
                .thenComparing(Map.Entry::getKey))
        .limit(requireNonNullElse(given.top(), top))
        .filter(user -> shows(user.getValue(), requireNonNullElse(given.percent(), percent)))
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                user ->
                    found(
                        amountOf(user.getValue()),
                        user.getValue().percent(),
                        user.getValue().jobs)));
  }

  Found found(double sum, double share, long jobs) {
    return new Found(
        name().toLowerCase(Locale.ROOT).replace('_', '-'),
        title,
        String.format(Locale.ROOT, measured, sum, share),
        advice,
        jobs,
        Week.tenths(sum),
        Week.tenths(share));
  }

  private Limits limits(DigestSettings settings) {
    return settings.habits().getOrDefault(this, Limits.DEFAULTS);
  }

  private double amountOf(Tally tally) {
    return switch (this) {
      case GPU_IDLE_HOURS, GPU_LOW, CPU_LOW -> tally.weight;
      case MEMORY_EXCESS, TIME_LIMIT_CORES, TIME_LIMIT_GPUS -> tally.weight - tally.weighted / 100;
      case MANY_SHORT_JOBS -> tally.weighted / 100;
    };
  }

  private boolean shows(Tally tally, double limit) {
    return switch (this) {
      case GPU_IDLE_HOURS -> true;
      case GPU_LOW, CPU_LOW -> tally.percent() < limit;
      // Overall, on average and for most jobs, so that one huge job does not make a habit.
      case MEMORY_EXCESS, TIME_LIMIT_CORES, TIME_LIMIT_GPUS ->
          tally.percent() <= limit
              && tally.unweighted / tally.jobs <= limit
              && 2 * tally.lowJobs > tally.jobs;
      case MANY_SHORT_JOBS -> tally.percent() >= limit;
    };
  }

  private void add(Tally tally, Run run, double weight, double percent, double limit) {
    if (weight > 0 && !Double.isNaN(percent)) {
      double share = Math.min(percent, 100);
      tally.jobs++;
      tally.lowJobs += share <= limit ? 1 : 0;
      tally.weight += weight;
      tally.weighted += weight * share;
      tally.unweighted += share;
      double loss = this == MANY_SHORT_JOBS ? share : weight * (100 - share);
      if (loss > tally.largestLoss) {
        tally.largestLoss = loss;
        tally.example = run;
      }
    }
  }
}
