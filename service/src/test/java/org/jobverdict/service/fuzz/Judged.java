package org.jobverdict.service.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.json.JobWriter;
import org.jobverdict.rules.InvalidRulesException;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.stats.MonthlyStats;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.verdict.ExplanationJson;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictCsv;
import org.jobverdict.rules.verdict.VerdictJson;
import org.jobverdict.service.jobs.StoredForm;
import tools.jackson.databind.json.JsonMapper;

/** What must work for every job that a reader gives. */
public final class Judged {
  private static RuleSet builtIn;

  private Judged() {}

  /** The built-in rules judge each without an error, and it can be written, stored and counted. */
  public static void check(List<JobRecord> jobs) throws InvalidRulesException {
    MonthlyStats stats = new MonthlyStats(Scope.USER, ZoneOffset.UTC);
    for (JobRecord job : jobs) {
      Verdict verdict = written(builtIn().judge(job));
      assertThat(verdict.missing()).doesNotContain(Verdict.RULE_ERROR);
      stats.add(verdict);
      JobWriter.keys(job);
      StoredForm.check(job);
    }
    stats.all();
    // Explaining is slow, so it is done for one input in sixteen, and always for the same ones.
    if (!jobs.isEmpty() && StoredForm.of(jobs.get(0)).hashCode() % 16 == 0) {
      explain(builtIn(), jobs.get(0), Circumstances.NONE);
    }
  }

  static Verdict written(Verdict verdict) {
    assertThat(JsonMapper.shared().readTree(VerdictJson.line(verdict)).has("outcome")).isTrue();
    assertThat(VerdictCsv.line(verdict)).isNotEmpty();
    return verdict;
  }

  static void explain(RuleSet rules, JobRecord job, Circumstances circumstances) {
    byte[] json = ExplanationJson.write(rules.explain(job, circumstances), List.of());
    assertThat(ExplanationJson.read(JsonMapper.shared().readTree(json)).verdict().outcome())
        .isEqualTo(rules.judge(job, circumstances).outcome());
  }

  private static synchronized RuleSet builtIn() throws InvalidRulesException {
    if (builtIn == null) {
      builtIn = RuleSet.compile(RuleFiles.builtIn());
    }
    return builtIn;
  }
}
