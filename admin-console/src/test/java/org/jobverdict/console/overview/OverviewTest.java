package org.jobverdict.console.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.Test;

class OverviewTest {
  @Test
  void showsEfficiencyByMonth() throws Exception {
    Site.shared()
        .api(
            "POST",
            "/clusters/glance/imports",
            Files.readString(Path.of("../sample-data/demo.psv")));

    Browser browser = Browser.asAdmin().open("/clusters/glance").check("overview");

    assertThat(browser.one("figure table").getDomProperty("textContent")).contains("2026-03");
  }
}
