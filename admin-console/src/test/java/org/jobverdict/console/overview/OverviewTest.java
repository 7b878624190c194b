package org.jobverdict.console.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.jobverdict.service.sources.SourceStatuses;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverviewTest {
  private static final String SCRIPT = "<script>alert(1)</script>";
  private static final String JOBS =
      """
      {"id": "1", "user": "%1$s", "state": "COMPLETED", "start": "2026-01-10T00:00:00Z", "elapsedSeconds": 36000, "cores": 10, "gpus": 0, "cpuSeconds": 360000}
      {"id": "2", "user": "%1$s", "state": "COMPLETED", "start": "2026-03-10T00:00:00Z", "elapsedSeconds": 36000, "cores": 10, "gpus": 0, "cpuSeconds": 108000}
      {"id": "3", "user": "u2", "state": "COMPLETED", "start": "2026-03-11T00:00:00Z", "elapsedSeconds": 36000, "cores": 10, "gpus": 0, "cpuSeconds": 360000}
      {"id": "4", "user": "u2", "name": "%1$s", "state": "RUNNING", "start": "%2$s", "elapsedSeconds": 7200, "cores": 10, "gpus": 0, "metrics": {"cpu": 30}}
      {"id": "5", "user": "u2", "name": "busy", "state": "RUNNING", "start": "%2$s", "elapsedSeconds": 7200, "cores": 10, "gpus": 0, "metrics": {"cpu": 99}}
      {"id": "6", "cores": "%1$s"}
      """;

  @Test
  void anEmptyClusterTakesADumpAndThenShowsWhatNeedsAttention(@TempDir Path dir) throws Exception {
    Site site = Site.shared();
    site.api("PUT", "/clusters/glance", "{\"timezone\": \"UTC\"}");
    Browser browser = Browser.asAdmin().open("/clusters/glance").check("overview-empty");
    String sacct = browser.one("pre").getText();
    assertThat(Files.readString(Path.of("../README.md"))).contains(sacct);

    Path dump =
        Files.writeString(
            dir.resolve("jobs"), JOBS.formatted(SCRIPT, Instant.now().minusSeconds(7200)));
    browser.field("Dump").sendKeys(dump.toString());
    browser.type("Time zone", "Nowhere").press("Upload").awaitText("is not a zone");
    browser
        .type("Time zone", "UTC")
        .press("Upload")
        .awaitText("Stored 5 jobs, and left out 1 record.");
    assertThat(browser.one("#uploaded").getText()).contains("Line 6", SCRIPT);

    site.api("POST", "/clusters/glance/jobs/2/disputes", "{\"comment\": \"" + SCRIPT + "\"}");
    site.bean(SourceStatuses.class).failed("glance", "probe", SCRIPT).block();
    try {
      browser.submit("Show the overview").width(390).check("overview-phone");
    } finally {
      site.api("DELETE", "/clusters/glance/sources/probe", "");
    }
    assertThat(browser.one(".stats").getText())
        .containsSubsequence("2", "2026-02-01 to 2026-03-31", "50", "70", "Of 200 allocated")
        .doesNotContain("GPU");
    assertThat(browser.one("figure tbody").getDomProperty("textContent"))
        .containsSubsequence("Jan", "100", "Feb", "–", "Mar", "50");
    assertThat(browser.one("#running").getText()).contains(SCRIPT).doesNotContain("busy");
    assertThat(browser.one("#disputes").getText()).contains("job 2", SCRIPT);
    assertThat(browser.one("#sources").getText()).contains("failing", SCRIPT);
    assertThat(browser.one("#waste-by-user").getText()).contains(SCRIPT, "70").doesNotContain("u2");

    browser = Browser.as("glancer", "support").open("/clusters/glance");
    assertThat(browser.text()).contains("low-cpu-use").doesNotContain("Upload");
    browser = Browser.as("visitor", "user").open("/clusters/glance");
    assertThat(browser.driver().getCurrentUrl()).endsWith("/clusters/glance/jobs");
  }
}
