package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Explanation.ConditionResult;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictJson;
import org.junit.jupiter.api.Test;

class SameVerdictTest {
  private static final RuleSet BUILT_IN = Fixtures.compile(RuleFiles.builtIn());
  private static final List<JobRecord> JOBS = new Seeded(1).jobs(2000);

  @Test
  void theClassicBuildAgreesOnTheCatalogue() throws Exception {
    Map<String, String> files = new TreeMap<>(RuleFiles.builtIn().rules());
    files.replaceAll((name, text) -> text.replace("@disabled(true)", ""));
    files.keySet().removeIf(name -> name.startsWith("cluster/"));
    RuleSet rules = RuleSet.compile(RuleFiles.of(files));

    List<TestJob> jobs = new ArrayList<>(disputingTimeouts(JOBS));
    for (String tests : RuleFiles.builtIn().tests().values()) {
      for (TestFile.Case each : TestFile.read(tests)) {
        jobs.add(TestJob.read(each.job()));
      }
    }

    assertThat(compareWithClassic(rules, jobs))
        .as("the jobs make every rule fire")
        .containsAll(rules.rules().stream().map(Rule::id).toList());
  }

  @Test
  void theClassicBuildAgreesOnMadeUpRules() {
    RuleSet rules = Fixtures.compile(new Seeded(2).rules(120));

    assertThat(compareWithClassic(rules, disputingTimeouts(JOBS.subList(0, 400))))
        .hasSizeGreaterThan(90);
  }

  @Test
  void explanationsAgreeWithWhatFired() {
    assertExplained(BUILT_IN, JOBS.subList(0, 500));
    for (int seed = 0; seed < 6; seed++) {
      assertExplained(Fixtures.compile(new Seeded(seed).rules(50)), JOBS.subList(0, 100));
    }
  }

  @Test
  void theThousandthVerdictOnAnyThreadIsTheFirst() throws Exception {
    RuleSet fresh = Fixtures.compile(RuleFiles.builtIn());
    List<JobRecord> jobs = JOBS.subList(0, 20);
    List<String> first = verdicts(BUILT_IN, jobs);
    Callable<Set<List<String>>> repeat =
        () -> {
          Set<List<String>> seen = new HashSet<>();
          for (int round = 0; round < 250; round++) {
            seen.add(verdicts(fresh, jobs));
          }
          return seen;
        };

    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<Set<List<String>>> seen : threads.invokeAll(Collections.nCopies(4, repeat))) {
        assertThat(seen.get()).containsExactly(first);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void theOrderOfFilesJobsAndFactsDoesNotMatter() {
    Random random = new Random(3);
    List<String> texts = new ArrayList<>(RuleFiles.builtIn().rules().values());
    Collections.shuffle(texts, random);
    Map<String, String> files = new TreeMap<>();
    texts.forEach(text -> files.put(files.size() + ".drl", text));
    List<JobRecord> shuffled = new ArrayList<>();
    for (JobRecord job : JOBS) {
      JobRecord.Builder copy = job.toBuilder();
      copy.metrics = new ArrayList<>(job.metrics());
      Collections.shuffle(copy.metrics, random);
      shuffled.add(0, copy.build());
    }

    List<String> backwards =
        new ArrayList<>(verdicts(Fixtures.compile(RuleFiles.of(files)), shuffled));
    Collections.reverse(backwards);
    assertThat(backwards).isEqualTo(verdicts(BUILT_IN, JOBS));
  }

  private static List<String> verdicts(RuleSet rules, List<JobRecord> jobs) {
    return jobs.stream().map(rules::judge).map(VerdictJson::line).toList();
  }

  private static void assertExplained(RuleSet rules, List<JobRecord> jobs) {
    for (JobRecord job : jobs) {
      Explanation explanation = rules.explain(job);
      assertThat(explanation.verdict().failures()).isEmpty();
      for (Explanation.RuleResult rule : explanation.rules()) {
        assertThat(rule.conditions().stream().allMatch(ConditionResult::held))
            .as("%s on %s", rule, job)
            .isEqualTo(rule.matched());
      }
    }
  }

  private static List<TestJob> disputingTimeouts(List<JobRecord> jobs) {
    Circumstances disputed = Circumstances.NONE.withAcceptedDispute();
    return jobs.stream()
        .map(
            job ->
                new TestJob(job, job.state() == JobState.TIMEOUT ? disputed : Circumstances.NONE))
        .toList();
  }

  /** Returns the ids that matched any job. */
  private static Set<String> compareWithClassic(RuleSet rules, List<TestJob> jobs) {
    ClassicBuild classic = new ClassicBuild(rules.rules());
    List<String> excuses =
        rules.rules().stream()
            .filter(rule -> rule.kind() == RuleKind.EXCUSE)
            .map(Rule::id)
            .toList();
    Set<String> fired = new TreeSet<>();
    for (TestJob test : jobs) {
      JobRecord job = test.record();
      Circumstances known = test.circumstances();
      Map<String, Double> expected = classic.fire(JobFacts.of(job), known);
      Verdict verdict = rules.judge(job, known);
      Set<String> found = new TreeSet<>(verdict.tags());
      verdict.conclusions().forEach(conclusion -> found.add(conclusion.id()));
      verdict.indicators().forEach(indicator -> found.add(indicator.id()));
      if (verdict.excuse() != null) {
        found.add(verdict.excuse().id());
        // A verdict names one excuse of those that match.
        excuses.stream().filter(id -> !found.contains(id)).forEach(expected::remove);
      } else if (verdict.conclusion() == null) {
        excuses.forEach(expected::remove);
      }
      assertThat(found).as("%s", job).containsExactlyElementsOf(expected.keySet());
      verdict
          .indicators()
          .forEach(
              each -> assertThat(each.level()).isCloseTo(expected.get(each.id()), within(1e-9)));
      fired.addAll(found);
    }
    return fired;
  }
}
