package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictCsv;
import org.jobverdict.rules.verdict.VerdictJson;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class WritersTest {
  private static final RuleSet RULES =
      Fixtures.compile(
          Fixtures.indicator(
              "low", "@bound(\"lower\") @high(20)", "Metric(name == \"gpu\", $v : avg)", "$v"),
          Fixtures.problem(
              "idle", "@title(\"Idle\") @advice(\"Use {gpus}.\")", "Indicator(id == \"low\")"),
          Fixtures.tag("any", "Job()"));

  @Test
  void jsonHasEveryFieldOnOneLine() {
    Verdict verdict =
        RULES.judge(
            Fixtures.job(
                "user: u1, start: '2026-03-02T10:00:00Z', end: '2026-03-02T11:00:00Z', cores: 8,"
                    + " gpus: 2, nodes: 'g[01-02]', metrics: {cpu: 12.5, gpu: {max: 0.0001}}"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (VerdictJson json = new VerdictJson(out)) {
      json.write(verdict);
      json.write(verdict);
    }

    String line =
        """
        {"cluster":"default","id":"1","user":"u1","account":null,"partition":null,"name":null,\
        "state":"COMPLETED","submit":null,"start":"2026-03-02T10:00:00Z",\
        "end":"2026-03-02T11:00:00Z","elapsedSeconds":3600,"cores":8,"gpus":2,\
        "nodes":["g01","g02"],"usage":{"cpuPercent":12.5,"memoryPercent":null,"gpuPercent":0.0,\
        "gpuMemoryPercent":null},"atMost":["cpu-core","gpu","gpu-least"],"outcome":"inefficient",\
        "conclusion":"idle","conclusions":[{"id":"idle","kind":"problem","priority":100,\
        "category":"other","title":"Idle","advice":"Use 2 GPUs."}],\
        "indicators":[{"id":"low","level":0.999995,"value":0.0001,"low":0,"high":20}],\
        "tags":["any"],"excuse":null,"incidents":[],"actions":[],"missing":[],"ruleErrors":[],\
        "waste":{"coreHours":7.0,"gpuHours":1.999998},"ruleSet":"%s"}
        """
            .formatted(RULES.version());
    assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo(line + line);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,\"b\"\nc", "größe 🚀", "\u001b[31m", "a=b", "cut \ud83d"})
  void aNameComesBackAsItWas(String name) throws IOException {
    String json = VerdictJson.line(named(name));

    assertThat(json).doesNotContain("\n", "\u001b");
    assertThat(new JsonMapper().readTree(json).get("name").asString()).isEqualTo(name);
    assertThat(csv(named(name))).containsEntry("name", name).containsEntry("cores", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", "\rx"})
  void aSpreadsheetRunsNoName(String name) throws IOException {
    assertThat(csv(named(name))).containsEntry("name", "'" + name);
  }

  @Test
  void energyIsShownWhereEnoughOfItWasMeasured() throws IOException {
    Verdict verdict =
        RULES.judge(Fixtures.job("metrics: {energy: 1.25, gpu-energy: {avg: 1, coverage: 0.2}}"));

    assertThat(VerdictJson.line(verdict)).contains("\"energy\":{\"kwh\":1.25,\"gpuKwh\":null}");
    assertThat(csv(verdict)).containsEntry("energyKwh", "1.25").containsEntry("gpuEnergyKwh", "");
    assertThat(VerdictCsv.header()).endsWith(",excuseAdvice,energyKwh,gpuEnergyKwh");
  }

  private static Verdict named(String name) {
    JobRecord.Builder job = Fixtures.job("").toBuilder();
    job.name = name;
    return RULES.judge(job.build());
  }

  private static Map<String, String> csv(Verdict verdict) throws IOException {
    String text = VerdictCsv.header() + "\n" + VerdictCsv.line(verdict);
    try (CSVParser parser = CSVParser.parse(text, CSVFormat.RFC4180.builder().setHeader().get())) {
      return parser.getRecords().get(0).toMap();
    }
  }
}
