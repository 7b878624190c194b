package org.jobverdict.console.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

class SettingsPagesTest {
  private static final String SCRIPT = "<script>alert(1)</script>";

  private final Site site = Site.shared();

  @Test
  void aPolicyIsWrittenTriedArmedAndHeldBack() {
    site.api(
        "POST",
        "/clusters/policed/imports",
        """
        {"id": "1", "user": "u1", "state": "COMPLETED", "start": "2026-03-02T00:00:00Z", \
        "end": "2026-03-02T10:00:00Z", "cores": 8, "gpus": 2, "metrics": {"cpu": 90, "gpu": 0}}
        """);
    // The watch that writes these rows has tests of its own.
    sql(
        """
        insert into action (cluster, job_id, start, user_name, policy, policy_version, kind, rehearsal, happened, detail)
        values ('policed', '1', now(), 'u1', 'ours', 1, 'warning', true, now(), '<script>alert(1)</script> idled')
        """);
    sql(
        "insert into breaker (cluster, open, opened, cause) values ('policed', true, now(), 'All 9 jobs look idle.')");

    Browser browser = Browser.asAdmin().open("/settings/new-policy");
    browser.field("no-gpu-use").sendKeys(Keys.SPACE);
    browser.field("Cancel the job").sendKeys(Keys.SPACE);
    browser
        .type("Id", "ours")
        .type("Title", SCRIPT)
        .type("Clusters", "policed")
        .type("Users", "a, b");
    assertThat(browser.type("Grace", "30").submit("Create").text())
        .contains("grace: \"30\" is not");
    browser.type("Grace", "90m").submit("Create");
    JsonNode policy = site.get("/policies/ours");
    assertThat(policy.get("grace").asString()).isEqualTo("PT1H30M");
    assertThat(policy.at("/exempt/users").toString()).isEqualTo("[\"a\",\"b\"]");

    browser.driver().executeScript("document.querySelector('[name=from]').value = '2026-03-01'");
    assertThat(browser.one("[value=arm]").isEnabled()).isTrue();
    assertThat(browser.type("Grace", "3h").one("[value=arm]").isEnabled()).isFalse();
    browser.field("Jobs that ended from").sendKeys(Keys.ENTER);
    browser.awaitText("What the terms below would have done").check("policy");
    assertThat(browser.text())
        .containsPattern("GPU-hours saved\\s+12\\b")
        .contains(SCRIPT + " idled", "rehearsed");
    assertThat(site.get("/policies/ours")).isEqualTo(policy);

    assertThat(browser.one("[value=arm]").isEnabled()).as("arming what was only tried").isFalse();
    browser.submit("go back to those").submit("Try on past jobs");
    browser.submit("Arm").submit("Save");
    assertThat(site.get("/policies/ours").get("armed").asBoolean()).isTrue();
    assertThat(browser.type("Grace", "10m").submit("Save").text()).contains("Saved, and disarmed");
    assertThat(browser.submit("Show").text()).contains(SCRIPT + " idled");
    assertThat(browser.type("Step", "keep").submit("Show").text()).contains("Nothing of this kind");

    browser.open("/settings/policies").submit("Stop everything");
    boolean stopped = site.get("/action-switch").get("stopped").asBoolean();
    browser.submit("Resume").check("policies");
    assertThat(stopped).isTrue();
    assertThat(site.get("/action-switch").get("stopped").asBoolean()).isFalse();
    browser.type("If they really", "90").submit("Close the breaker of policed");
    assertThat(site.get("/clusters/policed/breaker").get("toleratedPercent").asInt()).isEqualTo(90);
    assertThat(browser.submit(SCRIPT).submit("Delete").text())
        .contains("Deleted")
        .doesNotContain(SCRIPT);
  }

  @Test
  void aTemplateIsEditedAndItsPreviewRunsAndLoadsNothing() {
    Browser browser = Browser.asAdmin().open("/settings/templates").check("templates");
    assertThat(inPreview(browser.submit("warning"), "return document.body.innerText"))
        .asString()
        .contains("Hello u1");
    browser.check("template").open("/settings/templates/test");

    assertThat(browser.type("Subject", "For {{usr}}").submit("Save").text())
        .contains("Did you mean \"user\"?");
    String html =
        "<p>Hi</p><script>document.body.append('ran')</script><img src=/assets/icon.svg><link rel=x>";
    browser.type("Subject", SCRIPT + " for {{user}}").type("HTML", html).submit("Preview");
    assertThat(browser.text()).contains(SCRIPT + " for u1", "not saved");
    assertThat(
            inPreview(
                browser,
                "return [document.body.innerText.trim(), document.images[0].naturalWidth, document.querySelector('link'), origin].join()"))
        .isEqualTo("Hi,0,,null");
    assertThat(site.get("/mail-templates/test").get("edited").isNull()).isTrue();

    browser.submit("Save");
    assertThat(site.get("/mail-templates/test").get("html").asString()).isEqualTo(html);
    browser.submit("Back to the default");
    assertThat(site.get("/mail-templates/test").get("edited").isNull()).isTrue();
  }

  private static Object inPreview(Browser browser, String script) {
    try {
      browser.until(
          "the preview",
          () -> {
            browser.driver().switchTo().defaultContent().switchTo().frame(0);
            return (Boolean)
                browser
                    .driver()
                    .executeScript(
                        "return document.readyState === 'complete' && document.querySelector('p') !== null");
          });
      return browser.driver().executeScript(script);
    } finally {
      browser.driver().switchTo().defaultContent();
    }
  }

  private void sql(String statement) {
    site.bean(DatabaseClient.class).sql(statement).then().block();
  }
}
