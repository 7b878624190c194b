package org.jobverdict.cli.realdata;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Traps in Slurm's output that other tools fell into. */
class TrapsTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "maxrss-per-task",
        "reqmem-suffixes",
        "totalcpu-forms",
        "array-throttle",
        "het-job",
        "requeue",
        "cancelled-none-dates",
        "gres-forms",
        "smt-doubling"
      })
  void aCaseGivesItsExpectedValues(String name) {
    JsonNode expected = Shared.JSON.readTree(Shared.path("cases/expected.json")).required(name);
    String file = "cases/" + name + ".txt";

    assertThat(Shared.verdicts(file)).hasSize(expected.required("jobs").asInt());
    for (Map.Entry<String, JsonNode> job : expected.required("expect").properties()) {
      JsonNode verdict = Shared.verdict(file, job.getKey());
      for (Map.Entry<String, JsonNode> field : job.getValue().properties()) {
        JsonNode value = field.getValue();
        if (field.getKey().endsWith("Percent")) {
          Shared.assertFigure(
              verdict, field.getKey(), value.isNull() ? null : value.doubleValue(), 0.1);
        } else {
          assertThat(verdict.get(field.getKey()))
              .as("%s of %s", field.getKey(), job.getKey())
              .isEqualTo(value);
        }
      }
    }
  }
}
