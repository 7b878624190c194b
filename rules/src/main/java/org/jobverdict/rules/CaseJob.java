package org.jobverdict.rules;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.json.JobWriter;
import org.jobverdict.rules.engine.Judge;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Verdict;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes a job for a test case. Tests end up in git, so it tries leaving out each piece of personal
 * text, and keeps only those without which the verdict changes.
 */
final class CaseJob {
  private static final List<String> TEXTS = List.of("script", "commandLine", "name");
  private static final List<String> OWNERS = List.of("user", "account", "reservation");
  private static final int FEW_NODES = 8;

  private final Judge judge;
  private final List<?> wanted;
  private Map<String, Object> keys;

  private CaseJob(TestJob job, Judge judge) {
    this.judge = judge;
    wanted = findings(job.outline(judge));
    keys = JobWriter.keys(job.record());
    keys.putAll(TestEvents.keys(job.record(), job.circumstances()));
    if (job.circumstances().disputeAccepted()) {
      keys.put(TestJob.DISPUTE_ACCEPTED, true);
    }
  }

  static Map<String, Object> of(TestJob job, RuleSet rules, Judge judge) {
    CaseJob written = new CaseJob(job, judge);
    if (!written.adopt(written.keys)) {
      throw new RuleTestEdits.Refused(
          "A test case cannot hold all that the rules read of this job. Write the case by hand.");
    }
    written.trim(job, rules);
    return written.keys;
  }

  private void trim(TestJob job, RuleSet rules) {
    if (!adopt(without(TEXTS))) {
      Map<String, Object> bare = without(TEXTS);
      bare.put("script", String.join("; ", keywords(JobFacts.of(job.record()).job(), rules)));
      if (!adopt(bare)) {
        TEXTS.forEach(key -> adopt(without(List.of(key))));
      }
    }
    OWNERS.forEach(key -> adopt(without(List.of(key))));
    if (!adopt(without(List.of("attributes")))) {
      Map<String, String> needed = job.record().attributes();
      for (String name : job.record().attributes().keySet()) {
        Map<String, String> fewer = new TreeMap<>(needed);
        fewer.remove(name);
        Map<String, Object> next = new LinkedHashMap<>(keys);
        next.put("attributes", fewer);
        needed = adopt(next) ? fewer : needed;
      }
    }
    if (job.record().allocation().size() > FEW_NODES) {
      adopt(without(List.of("allocation")));
    }
  }

  private Map<String, Object> without(List<String> names) {
    Map<String, Object> fewer = new LinkedHashMap<>(keys);
    names.forEach(fewer::remove);
    return fewer;
  }

  /** Takes these keys in place of the present ones, if they are judged as the job was. */
  private boolean adopt(Map<String, Object> candidate) {
    TestJob job;
    try {
      job = TestJob.read(JsonMapper.shared().valueToTree(candidate));
    } catch (IllegalArgumentException e) {
      return false;
    }
    boolean same = findings(job.outline(judge)).equals(wanted);
    keys = same ? candidate : keys;
    return same;
  }

  private static List<?> findings(Explanation explanation) {
    Verdict verdict = explanation.verdict();
    return Arrays.asList(
        explanation.rules().stream().map(rule -> List.of(rule.name(), rule.matched())).toList(),
        verdict.outcome(),
        verdict.conclusions(),
        verdict.indicators(),
        verdict.missing(),
        verdict.failures(),
        verdict.usage(),
        verdict.atMost(),
        verdict.waste());
  }

  /** The keywords of any rule that the job mentions. */
  private static SortedSet<String> keywords(Job job, RuleSet rules) {
    SortedSet<String> found = new TreeSet<>();
    for (Expression expression : rules.rules().stream().flatMap(Rule::expressions).toList()) {
      if (expression instanceof Expression.Operation call) {
        for (Expression operand : call.operands()) {
          if (operand instanceof Expression.TextLiteral word
              && ((call.operator() == Operator.MENTIONS && job.mentions(word.value()))
                  || (call.operator() == Operator.MENTIONS_WORD
                      && job.mentionsWord(word.value())))) {
            found.add(word.value());
          }
        }
      }
    }
    return found;
  }
}
