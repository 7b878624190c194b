package org.jobverdict.console.availability;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class AvailabilityPagesTest {
  private static final String SCRIPT = "<script>alert(1)</script>";
  private static final String PAGE = "/clusters/racks/availability";

  /** Each line is nodes, partition, state and reason. */
  private static void send(String cluster, String at, String... lines) {
    Site.shared()
        .api(
            "POST",
            "/clusters/" + cluster + "/snapshots?at=" + at,
            "NODELIST|PARTITION|STATE|REASON\n" + String.join("\n", lines) + "\n");
  }

  private static String text(Browser browser, String css) {
    return browser.one(css).getText().replaceAll("[\\s\u00a0]+", " ");
  }

  @Test
  void showsTheNodesAtATimeAndTheFiguresOfAPeriod() {
    String busy = "cn[01-60]|cpu|allocated|none";
    String idle = "cn[65-90]|cpu|idle|none";
    String gpus = "gpu[01-09]|gpu|mixed|none";
    String spare = "gpu10|gpu|reserved|none";
    send("racks", "2025-03-02T10:00", busy, "cn[61-64]|cpu|idle|none", idle, gpus, spare);
    send("racks", "2025-03-02T11:00", busy, "cn[61-64]|cpu|down|" + SCRIPT, idle, gpus, spare);
    send("racks", "2025-03-02T12:00", busy, "cn[61-64]|cpu|mixed|none", idle, gpus, spare);

    Browser browser = Browser.asAdmin().open(PAGE);
    assertThat(text(browser, ".stats")).contains("100 not observed", "Down –");
    browser.submit("Snapshots").check("availability-snapshots").submit("2025-03-02 11:00");
    browser.until("the grid", () -> browser.all("[role=option]").size() == 100);
    assertThat(text(browser, "#partitions")).contains("cpu 90 60 26 4 0 0", "gpu 10 9 0 0 1 0");
    assertThat(text(browser, "#unavailable")).contains("cn[61-64] 4 down " + SCRIPT);
    browser.one("[role=listbox]").sendKeys(Keys.END, Keys.ARROW_UP, Keys.ARROW_DOWN);
    assertThat(text(browser, ".node-detail")).startsWith("gpu10: reserved");

    browser
        .check("availability")
        .submit("Record an incident")
        .type("Reason", "Failure of the cooling")
        .type("Title", "Rack 3 overheated")
        .type("To", "2025-03-02 11:45")
        .submit("Record");
    assertThat(browser.text()).contains("cn[61-64]", "2025-03-02 11:00 to 2025-03-02 11:45");

    browser.open(PAGE + "/history?from=2025-03-02T10:00&to=2025-03-02T14:00");
    assertThat(text(browser, ".stats")).contains("Overall availability 99.00 %", "repair 1 h");
    assertThat(text(browser, "#causes"))
        .contains("Failure of the cooling Incident 4 3 75 %", SCRIPT + " Slurm 4 1 25 %");
    assertThat(text(browser, "#recurrence")).contains("cooling Emergency 1 – 45 min 3");
    assertThat(browser.one("canvas").getDomAttribute("data-chart")).contains("Rack 3 overheated");
    browser.check("availability-history");
    assertThat(
            browser
                .driver()
                .executeAsyncScript(
                    "Promise.all([...document.querySelectorAll('a[download]')].map(link => fetch(link.href)"
                        + ".then(answer => answer.text()).then(csv => csv.trim().split('\\n').length - 1))).then(arguments[0])"))
        .as("rows of the downloads: total and partitions, reasons, outages, recurrence")
        .isEqualTo(List.of(3L, 2L, 4L, 1L));

    browser.width(390).open(PAGE + "/history?from=2025-01&to=2025-03").check("availability-phone");
    assertThat(browser.text()).contains("Unavailable time by month", "No snapshot covers");
    Map.of(
            "/history", "No node was observed in this period",
            "/history?days=many", "is not a number",
            "?partition=nowhere", "No partition",
            "?at=2999-01-01", "in the future")
        .forEach((path, words) -> assertThat(browser.open(PAGE + path).text()).contains(words));
  }

  @Test
  void theGridHoldsTenThousandNodesAndLeadsToOneNodesHistory() {
    Site.shared().api("PUT", "/clusters/hall", "{\"timezone\": \"UTC\"}");
    Browser browser = Browser.asAdmin().open("/clusters/hall/availability");
    assertThat(browser.text()).contains("No nodes are known yet", "scontrol -a show node");

    send("hall", "", "n[1-9999]|cpu|allocated|none", "n10000|cpu|drained|" + SCRIPT);
    browser.open("/clusters/hall/availability");
    browser.until("the grid", () -> !browser.all("#node-9999.down").isEmpty());
    browser.one("[role=listbox]").sendKeys(Keys.END);
    assertThat(text(browser, ".node-detail")).startsWith("n10000: drained · " + SCRIPT);
    assertThat(browser.errors()).isEmpty();

    browser.one("[role=listbox]").sendKeys(Keys.ENTER);
    browser.awaitText("Recurrence");
    assertThat(browser.field("Nodes").getDomProperty("value")).isEqualTo("n10000");
  }
}
