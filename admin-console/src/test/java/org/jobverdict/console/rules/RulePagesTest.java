package org.jobverdict.console.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.jobverdict.console.frame.Api;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

class RulePagesTest {
  private static final String SCRIPT = "<script>alert(1)</script>";

  private final Site site = Site.shared();

  /** Job N kept its two cores N % busy. */
  @BeforeAll
  static void store() {
    Instant start = Instant.now().minus(1, ChronoUnit.DAYS).truncatedTo(ChronoUnit.SECONDS);
    String job =
        """
        {"id": "%1$d", "user": "u1", "state": "COMPLETED", "partition": "pairs", "start": "%2$s", "end": "%3$s", \
        "elapsedSeconds": 3600, "cores": 2, "gpus": 0, "metrics": {"cpu": %1$d, "cpu-core": %1$d}}
        """;
    Site.shared()
        .api(
            "POST",
            "/clusters/formed/imports",
            IntStream.of(
                    2, 4, 12, 25, 35, 48, 52, 66, 71, 78, 81, 84, 86, 88, 91, 92, 94, 96, 97, 99)
                .mapToObj(cpu -> job.formatted(cpu, start, start.plusSeconds(3600)))
                .collect(joining()));
  }

  private String active() {
    return site.get("/rule-sets/active").get("version").asString();
  }

  private String newest() {
    return site.get("/rule-sets?limit=1").at("/items/0/version").asString();
  }

  private void awaitOutcome(Browser browser, String outcome) {
    browser.until(
        "job 35 to be " + outcome,
        () -> site.get("/clusters/formed/jobs/35").get("outcome").asString().equals(outcome));
  }

  private static String row(Browser browser, String rule) {
    return browser
        .one("tr:has(th[scope=row] a[href$='/" + rule + "'])")
        .getText()
        .replaceAll("[\\s\u00a0]+", " ");
  }

  @Test
  void aThresholdIsChangedTriedPublishedAndRolledBack() {
    String before = active();
    Browser browser = Browser.asAdmin().open("/rules");
    browser.until("the counts", () -> !browser.all("[data-counted]").isEmpty());
    browser.check("rules");
    assertThat(browser.text()).contains("Version " + before + " is active");
    assertThat(row(browser, "idle-jupyter")).startsWith("20 ").contains("≥ 0.5", "io-bound-core");
    assertThat(row(browser, "low-cpu-use")).contains("cpu < 45 %", "elapsed ≥ 5 min");
    assertThat(row(browser, "low-memory")).contains("under 1 GiB");
    assertThat(browser.one("[data-rule=idle-cores][data-count=matched]").getText())
        .matches("[1-9][\\d,]*");
    awaitOutcome(browser, "efficient");

    browser.submit("Low load of the least busy core").awaitText("Under 30 %:");
    browser
        .type("High bound", "40")
        .awaitText("Under 40 %:")
        .awaitText("@high(40)")
        .check("rule-indicator");
    browser.submit("Save as a draft");
    String draft = newest();
    assertThat(browser.driver().getCurrentUrl()).endsWith("/rules/" + draft + "/review");
    assertThat(site.get("/rule-sets/" + draft + "/rules/low-core").get("drl").asString())
        .isEqualTo(
            site.get("/rule-sets/active/rules/low-core")
                .get("drl")
                .asString()
                .replace("@high(30)", "@high(40)"));

    browser.submit("Accept the new results").press("Backtest").awaitText("would change, for");
    assertThat(browser.one("#backtest").getText()).contains("idle-cores");
    awaitOutcome(browser, "efficient");
    try {
      browser.submit("Publish");
      awaitOutcome(browser, "inefficient");
      assertThat(row(browser.open("/rules"), "low-core")).contains("under 40 %");
      browser.open("/rules/history").submit("Roll back to " + before);
      awaitOutcome(browser, "efficient");
      assertThat(active()).isEqualTo(before);
    } finally {
      if (!active().equals(before)) {
        site.api("POST", "/rule-sets/" + before + "/publish?evaluate=true", "");
      }
    }
    browser.until(
        "the end of judging again",
        () -> site.get("/evaluations?limit=1").at("/items/0/state").asString().equals("done"));
  }

  @Test
  void rulesAreAddedChangedOverriddenAndDeleted() {
    Browser browser = Browser.asAdmin().open("/rules/active/new?kind=conclusion");
    browser.type("Name", "idle-cores").type("Title", SCRIPT).type("Priority", "15");
    browser.press("Add an indicator").type("Indicator", "low-cpu").type("Least level", "0.5");
    browser.press("Add a tag").type("Tag", "interactive");
    browser.one("[name='tag.sense']").sendKeys("Unless");
    browser.press("Add a comparison").type("Operator", ">").type("Value", "many");
    browser.type("Keywords", "solver, \"a, b\"").type("Advice to", SCRIPT + " It had ");
    browser.press("Insert a figure of the job").press("{cores}");
    assertThat(browser.submit("Save as a draft").text()).contains("Name: \"idle-cores\" is taken");
    assertThat(browser.type("Name", "wide").submit("Save as a draft").text())
        .contains("Comparison 1: give a number");
    browser.type("Value", "512").awaitText("cores > 512").check("rule-conclusion");
    browser.submit("Save as a draft");
    JsonNode added = site.get("/rule-sets/" + newest() + "/rules/wide");
    assertThat(added.get("drl").asString())
        .contains("@priority(15)", SCRIPT + " It had {cores}", "mentions(\"solver\", \"a, b\")")
        .contains("Indicator(id == \"low-cpu\", level >= 0.5)", "not Tag(id == \"interactive\")");

    browser.open("/rules/" + newest() + "/rule/wide");
    assertThat(browser.one("h1").getText()).isEqualTo(SCRIPT);
    assertThat(browser.submit("Save as a draft").text()).contains("Nothing was changed");
    browser.press("Remove this condition").field("Switched on").sendKeys(Keys.SPACE);
    browser.submit("Save as a draft");
    assertThat(site.get("/rule-sets/" + newest() + "/rules/wide").get("drl").asString())
        .contains("@disabled(true)", "cores > 512")
        .doesNotContain("Indicator");

    browser.open("/rules/" + newest() + "/new?overrides=low-cpu");
    browser
        .type("Partitions", "pairs")
        .type("High bound", "20")
        .awaitText("Under 20 %: 3 of 20 sampled");
    browser.submit("Save as a draft").open("/rules/" + newest());
    assertThat(row(browser, "wide")).contains(SCRIPT, "off", "cores > 512");
    assertThat(row(browser, "low-cpu-local"))
        .contains("instead of low-cpu in partition pairs", "under 20 %");
    browser.width(390).check("rules-draft-phone").width(1360);

    assertThat(browser.open("/rules/" + newest() + "/rule/low-cpu").submit("Delete").text())
        .contains("Delete that first");
    browser.open("/rules/" + newest() + "/rule/wide").submit("Delete");
    assertThat(site.get("/rule-sets/" + newest()).get("files").has("conclusions/wide.drl"))
        .isFalse();
  }

  @Test
  void adviceThatBeginsWithALineBreakIsNotRewritten() {
    String draft =
        site.api("PATCH", "/rule-sets/active/rules/idle-cores", "{\"advice\": \"\\nUse fewer.\"}")
            .get("version")
            .asString();
    Browser browser = Browser.asAdmin().open("/rules/" + draft + "/rule/idle-cores");
    assertThat(browser.submit("Save as a draft").text()).contains("Nothing was changed");
  }

  @Test
  void aPastedNumberMayHaveAnyBlankAroundIt() {
    assertThat(Fields.blank().with("low", "\u20035\u3000").json().get("low").asDouble())
        .isEqualTo(5);
  }

  @Test
  void aRuleWithoutAFormKeepsItsAnnotationsEditable() {
    Browser browser = Browser.asAdmin().open("/rules/active/rule/mass-failure");
    assertThat(browser.text()).contains("It is a cluster rule").doesNotContain("Local thresholds");
    browser.type("Title", "Many down").awaitText("@title(\"Many down\")");
  }

  @Test
  void wrongAddressesAndRolesAreToldWhy() {
    Browser browser = Browser.asAdmin();
    assertThat(browser.open("/rules/none").text()).contains("There is no version");
    assertThat(browser.open("/rules?days=x").text()).contains("is not one of 7, 30, 365");
    assertThat(browser.open("/rules/active/rule/none").text()).contains("has no rule");
    assertThat(browser.open("/rules/active/new?kind=x").text()).contains("is not one of indicator");
    assertThat(Browser.as("supporter", "support").open("/rules").text()).contains("Not allowed");
  }

  @Test
  void theFieldsOfEveryBuiltInRuleSayWhatItsFormDoes() {
    for (JsonNode json : site.get("/rule-sets/1/rules?limit=1000").get("items")) {
      Rule rule = Api.JSON.treeToValue(json, Rule.class);
      JsonNode sent = Fields.of(rule).json();
      for (String key :
          List.of(
              "conditions",
              "indicators",
              "keywords",
              "wholeWords",
              "requiredTags",
              "forbiddenTags")) {
        assertThat(essence(sent.get(key)))
            .as("%s of %s", key, rule.name())
            .isEqualTo(essence(rule.get(key)));
      }
    }
    List<String> awkward = List.of("a, b", " c", "d e", "", ",");
    assertThat(Fields.items(Fields.joined(awkward))).isEqualTo(awkward);
  }

  /** Without what only spells out a default. */
  private static Object essence(JsonNode node) {
    if (node.isObject()) {
      return node.propertyStream()
          .filter(each -> !each.getValue().isNull() && !each.toString().equals("not=false"))
          .map(each -> each.getKey() + "=" + essence(each.getValue()))
          .sorted()
          .toList();
    }
    if (node.isArray() || node.isMissingNode()) {
      return node.valueStream().map(RulePagesTest::essence).toList();
    }
    return node.isNumber() ? node.asDouble() : node.toString();
  }
}
