package org.jobverdict.cli.summary;

import java.time.Instant;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Sums over verdicts. It grows with users and rules, not with jobs. Not thread-safe. */
public final class Summary {
  /** One user's jobs. */
  static final class User {
    final Tally inefficient = new Tally();
    final Map<String, Tally> byConclusion = new TreeMap<>();
    long jobs;
  }

  final Tally all = new Tally();
  final Map<Outcome, Tally> byOutcome = new EnumMap<>(Outcome.class);
  final Map<String, Tally> byConclusion = new TreeMap<>();
  final Map<String, Tally> byAdvice = new TreeMap<>();
  final Map<String, Tally> byExcuse = new TreeMap<>();
  final Map<String, Tally> byReasonUnknown = new TreeMap<>();
  final Map<String, User> byUser = new TreeMap<>();
  final Map<String, String> titles = new TreeMap<>();
  final Set<String> clusters = new TreeSet<>();
  final Set<String> namedUsers = new HashSet<>();
  final Worst<Verdict> worstJobs =
      new Worst<>(
          verdict -> Objects.requireNonNullElse(verdict.waste().coreHours(), 0.0),
          verdict -> Objects.requireNonNullElse(verdict.waste().gpuHours(), 0.0));
  @Nullable Instant first;
  @Nullable Instant last;

  public void add(Verdict verdict) {
    JobRecord job = verdict.job();
    all.add(verdict);
    outcome(verdict.outcome()).add(verdict);
    clusters.add(job.cluster());
    widenPeriod(Known.first(job.start(), job.submit()));
    widenPeriod(job.end());
    if (job.user() != null) {
      namedUsers.add(job.user());
    }
    User user = byUser.computeIfAbsent(userOf(job), name -> new User());
    user.jobs++;
    for (Conclusion conclusion : verdict.conclusions()) {
      titles.putIfAbsent(conclusion.id(), conclusion.title());
      if (conclusion.kind() == Conclusion.Kind.ADVICE) {
        count(byAdvice, conclusion.id(), verdict);
      }
    }
    if (verdict.excuse() != null) {
      count(byExcuse, verdict.excuse().title(), verdict);
    } else if (verdict.conclusion() != null) {
      count(byConclusion, verdict.conclusion().id(), verdict);
      count(user.byConclusion, verdict.conclusion().id(), verdict);
      user.inefficient.add(verdict);
      worstJobs.offer(verdict);
    } else if (verdict.outcome() == Outcome.UNKNOWN) {
      count(byReasonUnknown, whyUnknown(verdict), verdict);
    }
  }

  Tally outcome(Outcome outcome) {
    return byOutcome.computeIfAbsent(outcome, key -> new Tally());
  }

  static String userOf(JobRecord job) {
    return Objects.requireNonNullElse(job.user(), "?");
  }

  /** One reason a job, the most basic one, so that the reasons add up to the unknown jobs. */
  private static String whyUnknown(Verdict verdict) {
    if (verdict.missing().contains(Verdict.NOT_STARTED)) {
      return "the job has not started, or never did";
    }
    if (verdict.missing().contains(Verdict.TOO_SHORT)) {
      return "the run was too short to judge";
    }
    if (verdict.missing().contains(Verdict.RULE_ERROR)) {
      return "a rule failed on the job";
    }
    return verdict.facts().whyMissing(verdict.missing().get(0));
  }

  private static void count(Map<String, Tally> tallies, String key, Verdict verdict) {
    tallies.computeIfAbsent(key, absent -> new Tally()).add(verdict);
  }

  private void widenPeriod(@Nullable Instant time) {
    if (time != null) {
      first = first == null || time.isBefore(first) ? time : first;
      last = last == null || time.isAfter(last) ? time : last;
    }
  }
}
