package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.advice.Cause;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Sums up what the rules found. */
final class Verdicts {
  private static final double SECONDS_PER_HOUR = 3600;
  private static final Comparator<Conclusion> BY_PRIORITY =
      Comparator.comparingInt(Conclusion::priority);

  private Verdicts() {}

  static Verdict of(Findings findings, List<Incident> incidents, String version) {
    JobFacts facts = findings.facts;
    List<Indicator> indicators = new ArrayList<>();
    List<String> tags = new ArrayList<>();
    List<Conclusion> conclusions = new ArrayList<>();
    CompiledRule excusing = null;
    Cause cause = Cause.NONE;
    // Seats are ordered by id, and the sort below is stable.
    for (int seat = 0; seat < findings.matched.length; seat++) {
      CompiledRule rule = findings.matched[seat];
      if (rule != null) {
        switch (rule.rule().kind()) {
          case INDICATOR -> indicators.add((Indicator) findings.made[seat]);
          case SUGGESTION -> throw new IllegalStateException("a cluster rule has no seat");
          case TAG -> tags.add(rule.rule().id());
          case CONCLUSION -> conclusions.add(rule.conclude(facts, findings.cause(seat)));
          case EXCUSE -> {
            if (excusing == null || rule.priority() < excusing.priority()) {
              excusing = rule;
              cause = findings.cause(seat);
            }
          }
        }
      }
    }
    conclusions.sort(BY_PRIORITY);
    Conclusion problem = firstProblem(conclusions);
    Verdict.Excuse excuse =
        problem == null || excusing == null ? null : excusing.excuse(facts, cause);
    List<String> missing = missing(findings);
    Outcome outcome;
    if (problem != null) {
      outcome = excuse == null ? Outcome.INEFFICIENT : Outcome.EXCUSED;
    } else {
      outcome = missing.isEmpty() ? Outcome.EFFICIENT : Outcome.UNKNOWN;
    }
    List<Verdict.Failure> failures = new ArrayList<>();
    findings.failures.forEach((rule, why) -> failures.add(new Verdict.Failure(rule, why)));
    return new Verdict(
        facts,
        usage(facts),
        bounds(facts),
        outcome,
        problem,
        conclusions,
        indicators,
        tags,
        excuse,
        incidents,
        missing,
        failures,
        outcome == Outcome.INEFFICIENT ? waste(facts) : Verdict.Waste.NONE,
        version);
  }

  private static @Nullable Conclusion firstProblem(List<Conclusion> conclusions) {
    for (Conclusion conclusion : conclusions) {
      if (conclusion.kind() == Conclusion.Kind.PROBLEM) {
        return conclusion;
      }
    }
    return null;
  }

  private static List<String> missing(Findings findings) {
    JobFacts facts = findings.facts;
    List<String> missing = new ArrayList<>();
    if (!facts.job().started()) {
      missing.add(Verdict.NOT_STARTED);
    } else if (findings.tooShort) {
      missing.add(Verdict.TOO_SHORT);
    } else {
      if (facts.metric(MetricNames.CPU) == null) {
        missing.add(MetricNames.CPU);
      }
      if (facts.needsGpuMetric() && facts.metric(MetricNames.GPU) == null) {
        missing.add(MetricNames.GPU);
      }
    }
    if (!findings.failures.isEmpty()) {
      missing.add(Verdict.RULE_ERROR);
    }
    return missing;
  }

  private static Verdict.Usage usage(JobFacts facts) {
    return new Verdict.Usage(
        percent(facts.shown(MetricNames.CPU)),
        percent(facts.shown(MetricNames.MEMORY_SHARE)),
        percent(facts.shown(MetricNames.GPU)),
        percent(facts.shown(MetricNames.GPU_MEMORY)));
  }

  private static @Nullable Double percent(@Nullable Metric metric) {
    return metric == null ? null : (double) Math.round(metric.avg() * 100) / 100;
  }

  private static List<String> bounds(JobFacts facts) {
    List<String> names = new ArrayList<>();
    for (List<Metric> metrics : List.of(facts.metrics(), facts.doubtful())) {
      for (Metric metric : metrics) {
        if (metric.atMost()) {
          names.add(metric.name());
        }
      }
    }
    names.sort(null);
    return names;
  }

  private static Verdict.Waste waste(JobFacts facts) {
    Job job = facts.job();
    return new Verdict.Waste(
        idleHours(job.cores(), job, facts.metric(MetricNames.CPU)),
        facts.needsGpuMetric()
            ? idleHours(job.gpus(), job, facts.metric(MetricNames.GPU))
            : Verdict.Waste.NONE.gpuHours());
  }

  private static @Nullable Double idleHours(double units, Job job, @Nullable Metric use) {
    if (use == null) {
      return null;
    }
    double idle = Math.max(0, Math.min(1, 1 - use.avg() / 100));
    double hours = units * job.elapsedSeconds() / SECONDS_PER_HOUR * idle;
    return Double.isNaN(hours) ? null : Math.rint(hours * 1e6) / 1e6;
  }
}
