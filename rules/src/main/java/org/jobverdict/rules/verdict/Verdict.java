package org.jobverdict.rules.verdict;

import java.util.List;
import java.util.Objects;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jspecify.annotations.Nullable;

/**
 * What one rule set found for one run of a job.
 *
 * @param atMost the metrics known only by an upper bound, by name
 * @param conclusion the first problem; null unless the job is inefficient or excused
 * @param conclusions all that matched, by priority and then id
 * @param indicators by id, as are {@code tags}
 * @param excuse null unless the job is excused
 * @param incidents those that shared time and nodes with the job, the longest first
 * @param missing metric names, {@link #NOT_STARTED}, {@link #TOO_SHORT} or {@link #RULE_ERROR}
 * @param failures the rules that failed on this job, by id
 * @param ruleSet the version of the rules
 */
public record Verdict(
    JobFacts facts,
    Usage usage,
    List<String> atMost,
    Outcome outcome,
    @Nullable Conclusion conclusion,
    List<Conclusion> conclusions,
    List<Indicator> indicators,
    List<String> tags,
    @Nullable Excuse excuse,
    List<Incident> incidents,
    List<String> missing,
    List<Failure> failures,
    Waste waste,
    String ruleSet) {

  public static final String NOT_STARTED = "not-started";
  public static final String TOO_SHORT = "too-short";
  public static final String RULE_ERROR = "rule-error";

  public Verdict {
    atMost = List.copyOf(atMost);
    conclusions = List.copyOf(conclusions);
    indicators = List.copyOf(indicators);
    tags = List.copyOf(tags);
    incidents = List.copyOf(incidents);
    missing = List.copyOf(missing);
    failures = List.copyOf(failures);
  }

  /**
   * What the rule of this id told the job's owner; null unless it is a conclusion or the excuse.
   */
  public @Nullable String adviceOf(String id) {
    if (excuse != null && excuse.id().equals(id)) {
      return excuse.advice();
    }
    return conclusions.stream()
        .filter(each -> each.id().equals(id))
        .map(Conclusion::advice)
        .findAny()
        .orElse(null);
  }

  /** The run that was judged. */
  public JobRecord job() {
    return facts.record();
  }

  /** Null unless power was measured over enough of the run. */
  public @Nullable Energy energy() {
    Double all = kwh(MetricNames.ENERGY);
    Double gpus = kwh(MetricNames.GPU_ENERGY);
    return all == null && gpus == null ? null : new Energy(all, gpus);
  }

  private @Nullable Double kwh(String name) {
    Metric metric = facts.metric(name);
    return metric == null ? null : Rounding.to(metric.avg(), 6);
  }

  /** What the job's nodes drew, and what its GPUs drew of that; null where not measured. */
  public record Energy(@Nullable Double kwh, @Nullable Double gpuKwh) {}

  /** Figures to show, to two decimals, even if unfit to judge by; null where there is none. */
  public record Usage(
      @Nullable Double cpuPercent,
      @Nullable Double memoryPercent,
      @Nullable Double gpuPercent,
      @Nullable Double gpuMemoryPercent) {}

  /**
   * The rule that excuses a job.
   *
   * @param advice what happened, in words for the job's owner; may be empty
   * @param incident the id of the incident that the rule matched, if any
   */
  public record Excuse(String id, String title, String advice, @Nullable Long incident) {
    /** Verdicts that were stored without advice are read back through this. */
    public Excuse(String id, String title, @Nullable String advice, @Nullable Long incident) {
      this.id = id;
      this.title = title;
      this.advice = Objects.requireNonNullElse(advice, "");
      this.incident = incident;
    }
  }

  /**
   * A rule that failed on a job.
   *
   * @param rule its name
   * @param message the cause, as a clause
   */
  public record Failure(String rule, String message) {}

  /** Allocation times idle share: 0 unless the job is inefficient, null where not known. */
  public record Waste(@Nullable Double coreHours, @Nullable Double gpuHours) {
    public static final Waste NONE = new Waste(0.0, 0.0);
  }
}
