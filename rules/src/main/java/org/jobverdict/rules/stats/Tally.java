package org.jobverdict.rules.stats;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Adds verdicts up to a {@link UserStat}. What is not known adds nothing. Not thread-safe. */
final class Tally {
  /** The digits that a double holds for certain, and that PostgreSQL takes from one. */
  private static final MathContext SURE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

  private final Map<Sum, BigDecimal> sums = new EnumMap<>(Sum.class);

  void add(Verdict verdict) {
    JobRecord job = verdict.job();
    BigDecimal cores = whole(job.cores());
    BigDecimal gpus = whole(job.gpus());
    BigDecimal elapsed = whole(job.elapsedSeconds());
    add(Measure.JOBS, verdict.outcome(), BigDecimal.ONE);
    add(Measure.CPU_CORES, verdict.outcome(), cores);
    add(Measure.CPU_TIME, verdict.outcome(), cores.multiply(elapsed));
    add(Measure.GPUS, verdict.outcome(), gpus);
    add(Measure.GPU_TIME, verdict.outcome(), gpus.multiply(elapsed));
    add(kind(verdict), BigDecimal.ONE);
    add(Sum.WASTE_CORE_HOURS, decimal(verdict.waste().coreHours()));
    add(Sum.WASTE_GPU_HOURS, decimal(verdict.waste().gpuHours()));
  }

  UserStat total() {
    return UserStat.of(sum -> sums.getOrDefault(sum, BigDecimal.ZERO));
  }

  private void add(Measure measure, Outcome outcome, BigDecimal amount) {
    add(measure.all, amount);
    if (outcome != Outcome.UNKNOWN) {
      add(measure.judged, amount);
    }
    if (outcome == Outcome.INEFFICIENT) {
      add(measure.inefficient, amount);
    }
  }

  private void add(Sum sum, BigDecimal amount) {
    if (amount.signum() != 0) {
      sums.merge(sum, amount, BigDecimal::add);
    }
  }

  private static Sum kind(Verdict verdict) {
    return switch (verdict.outcome()) {
      case EFFICIENT -> Sum.EFFICIENT_JOBS;
      case EXCUSED -> Sum.EXCUSED_JOBS;
      case UNKNOWN -> Sum.UNKNOWN_JOBS;
      case INEFFICIENT ->
          problem(Objects.requireNonNull(Objects.requireNonNull(verdict.conclusion()).category()));
    };
  }

  private static Sum problem(String category) {
    return switch (category) {
      case "launch-error" -> Sum.LAUNCH_ERROR_JOBS;
      case "interactive" -> Sum.INTERACTIVE_JOBS;
      case "low-cpu" -> Sum.LOW_CPU_JOBS;
      case "low-gpu" -> Sum.LOW_GPU_JOBS;
      case "jupyter" -> Sum.JUPYTER_JOBS;
      case "non-parallel" -> Sum.NON_PARALLEL_JOBS;
      default -> Sum.OTHER_PROBLEM_JOBS;
    };
  }

  private static BigDecimal whole(@Nullable Number number) {
    return number == null ? BigDecimal.ZERO : BigDecimal.valueOf(number.longValue());
  }

  private static BigDecimal decimal(@Nullable Double number) {
    return number == null
        ? BigDecimal.ZERO
        : new BigDecimal(number, SURE_DIGITS).stripTrailingZeros();
  }
}
