package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.rules.Fixtures.compile;
import static org.jobverdict.rules.Fixtures.job;
import static org.jobverdict.rules.Fixtures.tag;

import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.verdict.Explanation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest {
  /** Its tasks, user and time limit are not known. */
  private static final JobRecord JOB =
      job(
          "cores: 8, gpus: 0, name: Run_Amber22, partition: cpu-long, attributes: {lab: bio},"
              + " metrics: {cpu: 25, fan: 7}");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Job(cores > 1 && < 9)",
        "Job(cores < 2 || > 7, cores > 1 && < 9 && gpus == 0)",
        "Job(cores > 9 && < 20 || gpus == 0)",
        "Job(cores > 1 && < 4 + 5, cores > 1 && <= 2 * 3 + 2 && != null && > -1)",
        "Job(cores > 1 && < (4 + 5), cores > 1 && < gpus + 9)",
        "Job(cores / 16 == 0.5, cores % 3 == 2, -cores + 2 * 5 == 2, cores - -1 == 9)",
        "Job(cores < 1e1, cores > .5, cores == 8L, cores == 8.0d, cores < 10000000000)",
        "Job(cores / gpus > 1000)",
        "Job(cores in (4, 8), cores not in (-1, 2), partition in ('a', \"cpu-long\"))",
        "Job(partition contains \"long\", partition not contains \"gpu\")",
        "Job(partition contains \"cpu\" && contains \"long\")",
        "Job(partition matches \"cpu-.*\", partition not matches \"cpu\")",
        "Job(name.startsWith(\"Run\"), name.endsWith(\"22\"), !name.contains(\"amber\"))",
        "Job(mentions(\"x\", \"AMBER\"), mentionsWord(\"amber\"), !mentionsWord(\"ambe\"))",
        "Job(attribute(\"lab\") == \"bio\", attribute(\"other\") == null)",
        "Job(user == null, tasks == null, null != cores, known(cores), !known(tasks))",
        "Job(!(tasks > 1), !(user == \"a\"))",
        "Job(withoutGpus, !running, started == true, isStarted())",
        "Job(min(cores, 3, 5) == 3, max(cores, 3) == 8, abs(-2) == 2, Math.max(1, 2) == 2)",
        "$j : Job() Metric(name == \"cpu\", avg > $j.cores, avg > $j.cores(), avg > $j.getCores())",
        "$j : Job() Metric(name == \"cpu\", $j.mentions(\"run\"), this.avg == 25)",
        "Job($c : cores > 4, $half : (cores / 2), $c == 2 * $half) Metric(avg == $c - 1)",
        "Job($a : cores) Job($b : gpus) Metric(name == \"fan\", avg < $a + $b)",
        "Metric(name == \"cpu\", $v : avg) not Job(cores > $v) exists Job(cores < $v)",
        "(Metric(name == \"gpu\", $v : avg) or Metric(name == \"fan\", $v : avg)) Job(cores > $v)",
        "$m : (Metric(name == \"gpu\") or Metric(name == \"fan\")) Job(cores > $m.avg)",
        "(or Job(running) (and Job(cores == 8) Metric(name == \"cpu\")))",
        "not (Job(running) or Metric(name == \"gpu\")) not (Job() and Metric(name == \"gpu\"))",
        "not (not Metric(name == \"cpu\"))",
        "Job(name != \"a  b\" /* end */, name != \"// @x (\", name != 'x', name != \"it's\") // then"
      })
  void holds(String when) {
    assertThat(matches(when)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Job(cores > 1 && < 8)",
        "Job(cores > 1 && < 2 + 2 * 3)",
        "Job(cores > 1 && < 9 && gpus == 1)",
        "Job(tasks > 1 || tasks <= 1)",
        "Job(tasks != 1 || 1 != tasks || tasks == tasks)",
        "Job(tasks not in (1, 2) || cores not in (1, tasks))",
        "Job(user != \"a\" || user not in (\"a\") || user == account)",
        "Job(user not contains \"a\" || user not matches \"a\" || name.contains(user))",
        "Job(gpus / gpus >= 0 || gpus / gpus != 1 || min(tasks, 1) <= 1)",
        "Job(partition matches \"cpu\")",
        "Metric(name == \"cpu\", name == \"fan\")",
        "Metric(name == \"cpu\" && avg > 30)",
        "Metric(name == \"gpu\")",
        "Job(cores == 8) not Job(gpus == 1) not Job(gpus == 0)",
        "exists (Job(running) or Metric(name == \"gpu\"))"
      })
  void doesNotHold(String when) {
    assertThat(matches(when)).isFalse();
  }

  @Test
  void aPatternThatWouldBacktrackForEverEnds() {
    RuleSet rules = compile(tag("r", "Job(name matches \"(.*a){20}\")"));

    assertThat(rules.judge(job("name: " + "a".repeat(200) + "b")).tags()).isEmpty();
  }

  @Test
  void oneTextWithOtherVariablesIsAnotherTest() {
    RuleSet rules =
        compile(tag("a", "Job($v : cores, $v > 4)"), tag("b", "Job($v : gpus, $v > 4)"));

    assertThat(rules.judge(JOB).tags()).containsExactly("a");
  }

  @Test
  void whatEditorsAndHabitAddIsIgnored() {
    RuleSet rules =
        compile(
            "\uFEFFpackage site.rules;\r\npackage again\r\nimport org.jobverdict.facts.job.Job;\r\n"
                + "import org.jobverdict.rules.verdict.*\r\n"
                + "rule wide\r\n\t@description(\"Größe: \" +\r\n '\"big\"')\r\nwhen\r\n"
                + "\tJob( cores  >\r\n 4 );\r\nthen\r\n\tverdict.tag()\r\nend;\r\n");

    Rule rule = rules.rules().get(0);
    assertThat(rules.judge(JOB).tags()).containsExactly("wide");
    assertThat(rule.line()).isEqualTo(5);
    assertThat(rule.title()).isEqualTo("wide");
    assertThat(rule.description()).isEqualTo("Größe: \"big\"");
    assertThat(rule.conditions()).extracting(Condition::text).containsExactly("Job(cores > 4)");
    assertThat(rule.conditions().get(0).line()).isEqualTo(9);
  }

  private static boolean matches(String when) {
    Explanation.RuleResult result = compile(tag("r", when)).explain(JOB).rules().get(0);
    assertThat(result.failure()).isNull();
    assertThat(result.conditions().stream().allMatch(Explanation.ConditionResult::held))
        .isEqualTo(result.matched());
    return result.matched();
  }
}
