package org.jobverdict.rules.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.rules.advice.Cause;
import org.jspecify.annotations.Nullable;

/** What the rules have found for one job, by seat. It belongs to one thread. */
final class Findings {
  final JobFacts facts;

  /** Facts from outside the job's record; any number of a type. */
  final List<Record> circumstances;

  /** Whether the run was too short for rules to see its metrics. */
  final boolean tooShort;

  /** The rule that matched. */
  final @Nullable CompiledRule[] matched;

  /** The indicator or tag that it made, or the cause that its advice may name. */
  final @Nullable Object[] made;

  final BitSet failed = new BitSet(0);

  /** Causes, by the name of the rule. */
  final SortedMap<String, String> failures = new TreeMap<>();

  /** The rule that fired last, which takes the blame if the session itself gives up. */
  @Nullable CompiledRule last;

  Findings(JobFacts facts, List<Record> circumstances, boolean tooShort, int seats) {
    this.facts = facts;
    this.circumstances = circumstances;
    this.tooShort = tooShort;
    matched = new CompiledRule[seats];
    made = new Object[seats];
  }

  Cause cause(int seat) {
    return made[seat] instanceof Cause cause ? cause : Cause.NONE;
  }

  /** Drops everything, since what a broken-off run had found depends on the order of firing. */
  void abandon(String cause) {
    Arrays.fill(matched, null);
    Arrays.fill(made, null);
    failures.clear();
    failures.put(last == null ? "" : last.rule().name(), cause);
  }
}
