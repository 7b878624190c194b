package org.jobverdict.service.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.swagger.v3.core.converter.ModelConverters;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenApiTest {
  @Test
  void theCommittedDocumentIsTheServedOneAndNoClientBreaks() throws IOException {
    CommittedDocument.OURS.check(
        CommittedDocument.served(), "rewrite".equals(System.getProperty("openapi")));
  }

  @Test
  void everyBodyAndAnswerNamesItsFields() {
    Map<String, Contract.Term> terms = new Contract(CommittedDocument.served()).terms();
    List<String> bodies =
        terms.keySet().stream()
            .filter(place -> place.matches(".* (application/[\\w+-]+|text/event-stream|\\*/\\*)"))
            .toList();
    assertThat(bodies).hasSizeGreaterThan(300);
    assertThat(CommittedDocument.served().at("/components/schemas").propertyNames())
        .as("the getters of a library's class are no fields")
        .doesNotContain("JsonNode", "DataBuffer", "ServerSentEventString");
    assertThat(bodies)
        .filteredOn(place -> terms.get(place).fields.isEmpty() && !terms.containsKey(place + ".*"))
        .as("those without fields; a handler that writes bytes needs @Answers")
        .containsExactly(
            "get /api/v1/clusters/{cluster}/jobs/{id}/explanation/full answer 200 application/json");
  }

  @Test
  void operationsHaveIdsOfTheirOwn() {
    assertThat(CommittedDocument.served().findValuesAsString("operationId"))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }

  @Test
  void itHasTheApiAloneAndNamesNoHost() {
    assertThat(CommittedDocument.served().get("paths").propertyNames())
        .filteredOn(path -> !path.startsWith("/api/v1/"))
        .hasSameElementsAs(Set.of("/api/v2/write", "/write", "/query", "/ping"));
    assertThat(CommittedDocument.served().get("servers")).hasToString("[{\"url\":\"/\"}]");
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /api/v1/clusters/{cluster}/jobs, getClusterJobs",
    "GET, /api/v1/clusters/{cluster}/jobs/{id}, getClusterJob",
    "POST, /api/v1/policies/{id}/arm, postPolicyArm",
    "POST, /api/v1/rule-sets/{version}/publish, postRuleSetPublish",
    "PUT, /api/v1/clusters/{cluster}/{kind}/{name}/attributes, putClusterKindNameAttributes",
    "POST, /api/v2/write, postApiV2Write"
  })
  void anIdFollowsFromMethodAndPath(String method, String path, String id) {
    assertThat(WholeDocument.id(method, path)).isEqualTo(id);
  }

  record Twins(One.Twin one, Other.Twin other) {}

  interface One {
    record Twin(String name) {}
  }

  interface Other {
    record Twin(int number) {}
  }

  @Test
  void twoRecordsOfOneNameAreRefusedRatherThanMerged() {
    ModelConverters converters = new ModelConverters(true);
    converters.addConverter(new RecordSchemas());
    assertThatThrownBy(() -> converters.readAll(Twins.class))
        .hasMessageContaining("are both the schema Twin");
  }
}
