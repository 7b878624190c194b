package org.jobverdict.console.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.console.demo.Client.CLUSTER;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.Browser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DemoTest {
  /** Any of these would stop the start, if it were read. */
  private static final Map<String, String> SITE_SETTINGS =
      Map.of(
          "jobverdict.database-url", "no address",
          "jobverdict.mail.no-such-key", "x",
          "jobverdict.clusters.real.timezone", "no zone");

  @TempDir static Path dataDir;
  private static Demo demo;
  private static Client api;

  @BeforeAll
  static void start() {
    SITE_SETTINGS.forEach(System::setProperty);
    try {
      demo =
          Demo.start(
              Map.of(
                  "server.port",
                  "0",
                  "jobverdict.data-dir",
                  dataDir.toString(),
                  "spring.lifecycle.timeout-per-shutdown-phase",
                  "2s"));
    } finally {
      SITE_SETTINGS.keySet().forEach(System::clearProperty);
    }
    api = new Client(demo.url(), demo.token());
  }

  @AfterAll
  static void stopsAndLeavesNothing() {
    if (demo != null) {
      assertThat(dataDir).isNotEmptyDirectory();
      demo.close();
    }
    assertThat(dataDir).isEmptyDirectory();
  }

  @Test
  void everyPartOfTheServiceHasSomethingToShow() {
    assertThat(api.items("/clusters")).hasSize(1);
    assertThat(api.items(CLUSTER + "/stats")).hasSizeBetween(12, 13);
    for (String list :
        List.of(
            "/jobs?outcome=excused",
            "/jobs?outcome=unknown",
            "/jobs?state=RUNNING&outcome=efficient",
            "/outages",
            "/nodes?group=down",
            "/services",
            "/incidents?status=confirmed",
            "/disputes?status=accepted",
            "/disputes?status=rejected",
            "/consultations?user=" + Demo.USER)) {
      assertThat(api.items(CLUSTER + list)).as(list).isNotEmpty();
    }
    assertThat(api.send("GET", CLUSTER + "/availability", "").get("overallPercent").asDouble())
        .isBetween(97.0, 99.9);
    assertThat(
            api.items(CLUSTER + "/effects").stream().map(effect -> effect.get("kind").asString()))
        .contains("policy", "digest", "consultation");
    assertThat(api.items("/policies")).noneMatch(policy -> policy.get("armed").asBoolean());

    String cancelled =
        CLUSTER
            + "/jobs/"
            + api.items(CLUSTER + "/actions?kind=cancellation&rehearsal=false")
                .get(0)
                .get("job")
                .asString();
    JsonNode actions = api.send("GET", cancelled + "/explanation", "").get("actions");
    assertThat(actions.valueStream().map(action -> action.get("kind").asString()))
        .containsExactly("warning", "warning", "cancellation");
    assertThat(actions.at("/0/mail/text").asString())
        .contains("train-tensorflow", Demo.USER, "running on demo");
    assertThat(api.items(cancelled + "/series?by=gpu")).hasSize(2);
    assertThat(api.items(cancelled + "/series?by=core")).hasSize(8);
  }

  @Test
  void anAdministratorSeesFullPages() {
    Browser browser = signedIn(Demo.ADMIN).open(CLUSTER).check("demo-overview");
    assertThat(browser.one(".demo").getText()).contains("invented");
    assertThat(browser.all(".empty")).isEmpty();
    assertThat(browser.one("#running").getText())
        .contains("The GPUs were not used", "would be warned");
    assertThat(browser.one("#sources").getText()).contains("monitoring", "ok");

    Map.of("demo-queue", CLUSTER + "/reports", "demo-rankings", CLUSTER + "/reports/rankings")
        .forEach(
            (name, path) ->
                assertThat(browser.open(path).check(name).all(".empty")).as(path).isEmpty());

    String job =
        api.items(CLUSTER + "/actions?kind=cancellation&rehearsal=false")
            .get(0)
            .get("job")
            .asString();
    String incident =
        api.items(CLUSTER + "/incidents?status=suggested").get(0).get("id").asString();
    String pages =
        """
        %1$s/jobs %1$s/jobs/%2$s %1$s/users/%4$s %1$s/disputes %1$s/availability %1$s/availability/history
        %1$s/availability/snapshots %1$s/incidents %1$s/incidents/%3$s /rules /rules/active/rule/low-cpu /rules/history
        /settings/policies /settings/policies/idle-gpus /settings/templates /settings/accounts /settings/tokens /settings/audit
        """
            .formatted(CLUSTER, job, incident, Demo.USER);
    for (String path : pages.split("\\s+")) {
      browser.open(path).look("demo" + path.replace(CLUSTER, "").replace('/', '-'));
      String status = "return performance.getEntriesByType('navigation')[0].responseStatus";
      assertThat(browser.driver().executeScript(status)).as(path).isEqualTo(200L);
    }
    // Its verdict rests on a summary, and only its charts on series.
    browser.open(CLUSTER + "/jobs/" + job).width(390).look("demo-job-phone");
    assertThat(browser.text()).contains("GPU use by GPU").doesNotContain("No series");
  }

  @Test
  void theUserCanSignInToo() {
    assertThat(signedIn(Demo.USER).open("/").driver().getCurrentUrl()).endsWith(CLUSTER + "/jobs");
  }

  private static Browser signedIn(String login) {
    assertThat(demo.signingIn()).containsSubsequence(login, demo.password(login));
    Browser browser = Browser.at(demo.url()).signIn(login, demo.password(login));
    browser.errors();
    return browser;
  }
}
