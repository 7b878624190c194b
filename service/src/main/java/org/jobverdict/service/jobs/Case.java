package org.jobverdict.service.jobs;

import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Verdict;

/** All that the rules see of one run: its record with its attributes, and its circumstances. */
public record Case(JobRecord job, Circumstances circumstances) {

  public Verdict judge(RuleSet rules) {
    return rules.judge(job, circumstances);
  }

  public Explanation explain(RuleSet rules) {
    return rules.explain(job, circumstances);
  }
}
