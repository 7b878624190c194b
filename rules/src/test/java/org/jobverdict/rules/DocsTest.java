package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.Dispute;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.job.NodeDown;
import org.jobverdict.rules.advice.Placeholder;
import org.jobverdict.rules.cluster.Counts;
import org.jobverdict.rules.cluster.Service;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.ValueType;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Tag;
import org.junit.jupiter.api.Test;

/** Holds the reference pages, the schema and the fact records to each other. */
class DocsTest {
  private static final Map<ValueType, Class<?>> RECORDS =
      Map.of(
          ValueType.JOB,
          Job.class,
          ValueType.METRIC,
          Metric.class,
          ValueType.INDICATOR,
          Indicator.class,
          ValueType.TAG,
          Tag.class,
          ValueType.DISPUTE,
          Dispute.class,
          ValueType.INCIDENT,
          Incident.class,
          ValueType.NODE_DOWN,
          NodeDown.class);

  @Test
  void everyFieldIsListedWithItsTypeAndValues() throws IOException {
    for (ValueType fact : RECORDS.keySet()) {
      String section = section("facts.md", fact.label());
      List<FactField> fields = FactField.of(fact);

      assertThat(all("(?m)^\\| (`\\w+` \\| \\w+) \\|", section))
          .containsExactlyElementsOf(
              fields.stream()
                  .map(f -> "`" + f.name() + "` | " + f.type().name().toLowerCase(Locale.ROOT))
                  .toList());
      assertThat(fields.stream().flatMap(field -> field.values().stream()))
          .allMatch(value -> section.contains("`" + value + "`"));
    }
  }

  @Test
  void everyComponentOfAFactIsAField() {
    RECORDS.forEach(
        (fact, type) ->
            assertThat(Arrays.stream(type.getRecordComponents()).map(RecordComponent::getName))
                .filteredOn(name -> !name.equals("attributes"))
                .filteredOn(name -> fact != ValueType.INCIDENT || !name.matches("id|from|to"))
                .containsExactlyInAnyOrderElementsOf(
                    FactField.of(fact).stream().map(FactField::name).toList()));
  }

  @Test
  void everyFieldOfJobAndMetricReadsItsOwnComponent() throws ReflectiveOperationException {
    JobRecord record =
        Fixtures.job(
            """
            cluster: c, user: u, account: a, partition: p, qos: q, reservation: r, name: n,
            launchMode: batch, commandLine: l, script: s, gpuModel: m, exitCode: 1, submit: 1700000000,
            start: 1700000002, timeLimitSeconds: 7200, nodes: 'n[1-3]', cores: 12, requestedCores: 5,
            tasks: 6, gpus: 7, memoryBytes: 8, allocation: [{node: n1, nodeCores: 9, nodeGpus: 10}],
            metrics: {x: {avg: 3, min: 1, max: 5, avgMin: 2, avgMax: 4, coverage: 0.75}}\
            """);
    JobFacts facts = JobFacts.of(record);
    Map<ValueType, Object> samples =
        Map.of(ValueType.JOB, facts.job(), ValueType.METRIC, facts.metric("x"));

    for (Map.Entry<ValueType, Object> sample : samples.entrySet()) {
      for (FactField field : FactField.of(sample.getKey())) {
        Object fact = sample.getValue();
        Object value = fact.getClass().getMethod(field.name()).invoke(fact);
        String test =
            value instanceof String text
                ? " matches \"" + text.replace("\n", "[[:space:]]") + '"'
                : " == " + value;
        String when = field.fact().label() + "(" + field.name() + test + ")";
        assertThat(Fixtures.compile(Fixtures.tag("r", when)).judge(record).tags())
            .as(when)
            .containsExactly("r");
      }
    }
  }

  @Test
  void everyFieldOfAClusterRuleIsListedAndTheExamplePassesItsTest() throws IOException {
    Map<ValueType, Class<?>> records =
        Map.of(ValueType.NODE, Counts.class, ValueType.SERVICE, Service.class);
    for (Map.Entry<ValueType, Class<?>> fact : records.entrySet()) {
      String section = section("cluster-rules.md", fact.getValue().getSimpleName());
      assertThat(all("(?m)^\\| `(\\w+)`", section))
          .containsExactlyElementsOf(
              FactField.of(fact.getKey()).stream().map(FactField::name).toList())
          .containsExactlyElementsOf(
              Arrays.stream(fact.getValue().getRecordComponents())
                  .map(RecordComponent::getName)
                  .toList());
    }
    String page = page("cluster-rules.md");
    RuleFiles files =
        RuleFiles.of(
            Map.of(
                "a.drl",
                Fixtures.tag("any", "Job()") + all("(?s)```drl\n(.*?)```", page).get(0),
                "scratch-down.test.yaml",
                all("(?s)```yaml\n(.*?)```", page).get(0)));
    assertThat(RuleTests.run(files, Fixtures.compile(files)))
        .hasSize(2)
        .allMatch(RuleTestResult::passed);
  }

  @Test
  void everyFunctionAndMetricIsListed() throws Exception {
    assertThat(all("(?m)^\\| `([\\w-]+)`", section("facts.md", "Metrics")))
        .containsExactlyInAnyOrderElementsOf(MetricNames.WITHOUT_SERIES);
    assertThat(all("`([\\w-]+)`", page("metrics.md"))).containsAll(MetricNames.KNOWN);
    assertThat(all("(?m)^\\| `(?:name[.])?(\\w+)[(]", section("facts.md", "Functions")))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(Operator.values())
                .map(Operator::symbol)
                .filter(symbol -> symbol.matches("\\w{3,}"))
                .toList());
  }

  @Test
  void everyPlaceholderAndTestKeyIsListed() throws IOException {
    assertThat(all("`\\{(\\w+)\\}`", section("rules.md", "Placeholders")))
        .containsExactlyInAnyOrderElementsOf(Placeholder.words());
    assertThat(all("`(\\w+)`", section("rules.md", "Tests"))).containsAll(Expectations.KEYS);
  }

  @Test
  void theExamplesCompileAndPassTheirTest() throws IOException {
    String page = page("rules.md");
    Map<String, String> texts = new TreeMap<>(RuleFiles.builtIn().rules());
    texts.put("examples.drl", String.join("", all("(?s)```drl\n(.*?)```", page)));
    texts.put("wide-and-idle.test.yaml", all("(?s)```yaml\n(.*?)```", page).get(0));
    RuleFiles files = RuleFiles.of(texts);
    RuleSet rules = Fixtures.compile(files);

    assertThat(rules.warnings()).isEmpty();
    assertThat(RuleTests.run(files, rules)).hasSize(2).allMatch(RuleTestResult::passed);
  }

  private static String page(String name) throws IOException {
    return Files.readString(Path.of("../docs", name));
  }

  private static String section(String name, String heading) throws IOException {
    return all("(?s)\n## " + heading + "\n(.*?)(?:\n## |\\z)", page(name)).get(0);
  }

  private static List<String> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
