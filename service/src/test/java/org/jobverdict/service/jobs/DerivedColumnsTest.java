package org.jobverdict.service.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.sample.DemoCluster;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.r2dbc.core.DatabaseClient;

/** What is stored only for speed equals what the jobs give. */
class DerivedColumnsTest {
  private static final String OWN = " where cluster = 'derived'";
  private static final TestService SERVICE = TestService.shared();
  private static final Api API = Api.admin(SERVICE);

  private final DatabaseClient database = SERVICE.bean(DatabaseClient.class);

  @BeforeAll
  static void store() throws IOException {
    StringWriter dump = new StringWriter();
    DemoCluster.write(400, 1, dump);
    API.store("derived", dump.toString());
    API.store(
        "derived",
        "{\"id\": \"x\", \"partition\": \"%s\", \"attributes\": {\"a\": \"\\\"é\\\\ %1$s\"}}"
            .formatted("é".repeat(200)));
  }

  private List<String> words() {
    return database
        .sql("select array(select unnest(words) order by 1)::text from job" + OWN + " order by id")
        .mapValue(String.class)
        .all()
        .collectList()
        .block();
  }

  @Test
  void theMigrationGivesOldRowsTheWordsOfNewOnes() throws IOException {
    List<String> written = words();
    String migration =
        new ClassPathResource("db/migration/V22__job_words.sql").getContentAsString(UTF_8);
    int update = migration.indexOf("update job set");

    database.sql("update job set words = '{}'" + OWN).then().block();
    database.sql(migration.substring(update, migration.indexOf(';', update)) + OWN).then().block();

    assertThat(words()).hasSize(401).doesNotContain("{}").isEqualTo(written);
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-02T12:00:00Z, 2026-03-04T05:00:00Z",
    "2026-03-03T00:00:00Z, 2026-03-04T00:00:00Z",
    "2026-03-02T12:00:00Z, 2026-03-02T20:00:00Z"
  })
  void ruleUsageEqualsACountOfTheListedVerdicts(String from, String to) {
    String period = "from=" + from + "&to=" + to + "&limit=1000";
    Map<String, Integer> counted = new TreeMap<>();
    API.get("/clusters/derived/jobs?" + period)
        .json()
        .get("items")
        .forEach(
            job ->
                job.get("conclusions")
                    .forEach(each -> counted.merge(each.get("id").asString(), 1, Integer::sum)));

    Map<String, Integer> served = new TreeMap<>();
    API.get("/rule-usage?cluster=derived&" + period)
        .json()
        .get("items")
        .forEach(rule -> served.put(rule.get("id").asString(), rule.get("matched").asInt()));

    assertThat(counted).isNotEmpty();
    assertThat(served).containsAllEntriesOf(counted);
  }
}
