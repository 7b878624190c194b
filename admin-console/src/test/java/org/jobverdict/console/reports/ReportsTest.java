package org.jobverdict.console.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private static final String SCRIPT = "<script>alert(1)</script>";
  private static final String JOBS =
      """
      {"id": "1", "user": "LAB\\\\u1", "account": "%s", "state": "COMPLETED", "submit": "2026-03-10T00:00:00Z", "start": "2026-03-10T02:00:00Z", "elapsedSeconds": 43200, "cores": 10, "gpus": 0, "cpuSeconds": 108000}
      {"id": "2", "user": "u2", "account": "vision", "state": "COMPLETED", "submit": "2026-03-11T00:00:00Z", "start": "2026-03-11T00:00:00Z", "elapsedSeconds": 36000, "cores": 2, "gpus": 2, "cpuSeconds": 72000, "metrics": {"gpu": 0}}
      """;

  @Test
  void reportsFollowTheAddressAndDownloadWhatTheyShow() {
    Site.shared().api("POST", "/clusters/reported/imports", JOBS.formatted(SCRIPT));
    Browser browser =
        Browser.asAdmin().open("/clusters/reported/reports?first=2026-03-10&last=2026-03-10");
    browser.type("Cores", "20").submit("Show");
    assertThat(browser.text())
        .containsSubsequence("Median wait", "2 h", "Busy cores", "5", "Utilisation", "25 %");
    assertThat(download(browser)).contains("utilisationPercent", "2026-03-11T00:00:00Z");

    browser.submit("Rankings");
    assertThat(browser.one("tbody").getText()).contains("u1", "90").doesNotContain("u2");
    // No path can hold a backslash.
    assertThat(browser.submit("LAB\\u1").text()).contains("1 job");

    browser
        .open("/clusters/reported/reports/rankings")
        .type("Group by", "account")
        .type("Rank by", "wasted G")
        .submit("Show");
    assertThat(browser.one("tbody").getText()).containsSubsequence("vision", "20", SCRIPT, "90");
    assertThat(download(browser)).containsSubsequence("wasteGpuHours", "vision", SCRIPT);

    Map.of(
            "?first=2025-01-01&last=2025-01-02", "No job waited or ran",
            "?first=2026-02-30", "is not a date",
            "?first=2026-03-02&last=2026-03-01", "lies before the first",
            "?first=9999-01-01&last=9999-12-31", "has not come yet",
            "?cores=many", "many",
            "/rankings?by=colour", "is not user, account")
        .forEach(
            (query, words) ->
                assertThat(browser.open("/clusters/reported/reports" + query).text())
                    .contains("First day", words));
    assertThat(browser.errors()).isEmpty();
  }

  private static String download(Browser browser) {
    return (String)
        browser
            .driver()
            .executeAsyncScript(
                "fetch(document.querySelector('a[download]').href).then(answer => answer.text()).then(arguments[0])");
  }
}
