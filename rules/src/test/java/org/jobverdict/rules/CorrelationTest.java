package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jobverdict.facts.incident.Correlation;
import org.jobverdict.facts.incident.IncidentNote;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.NodeDown;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictCsv;
import org.jobverdict.rules.verdict.VerdictJson;
import org.junit.jupiter.api.Test;

class CorrelationTest {
  private static final RuleSet BUILT_IN = Fixtures.compile(RuleFiles.builtIn());
  private static final Instant TEN = Instant.parse("2026-03-02T10:00:00Z");
  private static final JobRecord JOB =
      Fixtures.job(
          "state: FAILED, start: '2026-03-02T10:00:00Z', nodes: 'n[1-4]', cores: 8, metrics: {cpu: 1}");
  private static final List<IncidentNote> NOTES =
      List.of(
          new IncidentNote(7, "education", "mode-change", "info", "Course", TEN, null, List.of()),
          new IncidentNote(
              8,
              "power-limit",
              "emergency",
              "warning",
              "Cap",
              TEN,
              TEN.plusSeconds(1800),
              List.of()),
          new IncidentNote(
              9,
              "cooling-failure",
              "emergency",
              "critical",
              "Chiller {2}",
              TEN.plusSeconds(900),
              null,
              List.of("n3", "x")));

  @Test
  void theShareOfTheRunEqualsARecountByTheMinute() {
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      int from = random.nextInt(120) - 30;
      int to = from + 1 + random.nextInt(90);
      IncidentNote note =
          new IncidentNote(
              1,
              "r",
              "emergency",
              "info",
              "t",
              TEN.plusSeconds(60L * from),
              TEN.plusSeconds(60L * to),
              List.of());
      double share = (double) IntStream.range(0, 60).filter(m -> m >= from && m < to).count() / 60;

      assertThat(
              Correlation.of(List.of(note), List.of()).addTo(Circumstances.NONE, JOB).incidents())
          .extracting(Incident::runShare)
          .isEqualTo(share > 0 || from == 60 ? List.of(share) : List.of());
    }
  }

  @Test
  void everyIncidentIsLinkedAndTheExcuseNamesTheLongestThatExcuses() {
    Explanation explanation =
        BUILT_IN.explain(JOB, Correlation.of(NOTES, List.of()).addTo(Circumstances.NONE, JOB));
    Verdict verdict = explanation.verdict();

    assertThat(verdict.outcome()).isEqualTo(Outcome.EXCUSED);
    assertThat(verdict.incidents()).extracting(Incident::id).containsExactly(7L, 9L, 8L);
    assertThat(VerdictJson.line(verdict))
        .contains(
            "\"incident\":9}",
            """
        {"id":9,"reason":"cooling-failure","group":"emergency","severity":"critical",\
        "title":"Chiller {2}","from":"2026-03-02T10:15:00Z","to":null,"runShare":0.75,\
        "nodeShare":0.25,"coversEnd":true,"wholeCluster":false}""");
    assertThat(VerdictCsv.line(verdict))
        .contains(",7 9 8,", "75 % of the run: \"\"Chiller {2}\"\" (cooling failure).");
    assertThat(explanation.rules())
        .filteredOn(rule -> rule.id().equals("incident-during-run"))
        .asString()
        .contains("incident 9 \"Chiller {2}\" (", "runShare is 0.75");
  }

  @Test
  void aJobThatBecomesATestKeepsItsIncidentsAndOutages() throws TestFile.Unreadable {
    Outage outage =
        new Outage(
            "n2",
            TEN.plusSeconds(3700),
            null,
            TEN.plusSeconds(3700),
            false,
            true,
            "Not responding");
    Circumstances known = Correlation.of(NOTES, List.of(outage)).addTo(Circumstances.NONE, JOB);

    RuleFiles files =
        new RuleTestEdits(RuleFiles.builtIn(), BUILT_IN)
            .add(JOB, known, "node-went-down", null, "it");

    List<TestFile.Case> cases =
        TestFile.read(files.files().getOrDefault("excuses/node-went-down.test.yaml", ""));
    assertThat(known.nodesDown()).containsExactly(new NodeDown("n2", 100, false, "Not responding"));
    assertThat(TestJob.read(cases.get(cases.size() - 1).job()).circumstances())
        .usingRecursiveComparison()
        .ignoringFields("incidents.id")
        .isEqualTo(known);
  }
}
