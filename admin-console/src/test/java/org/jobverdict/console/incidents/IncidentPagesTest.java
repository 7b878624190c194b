package org.jobverdict.console.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

class IncidentPagesTest {
  private static final String SCRIPT = "<script>alert(1)</script>";
  private static final String NODES = "NODELIST|PARTITION|STATE|REASON\n";

  private final Site site = Site.shared();

  private String outcome(String job) {
    return site.get("/clusters/hit/jobs/" + job).get("outcome").asString();
  }

  @Test
  void aRecordedIncidentExcusesTheJobOnItsNodesUntilItIsDeleted() {
    site.api("PUT", "/clusters/hit", "{\"timezone\": \"Europe/Berlin\"}");
    site.api(
        "POST",
        "/clusters/hit/imports",
        """
        JobID|User|State|Submit|Start|End|Elapsed|NodeList|NCPUS|TotalCPU|JobName
        1|LAB\\ann|COMPLETED|2025-03-02T10:00:00|2025-03-02T10:00:00|2025-03-02T12:00:00|02:00:00|cn02|16|01:00:00|%s
        2|bob|COMPLETED|2025-03-02T10:00:00|2025-03-02T10:00:00|2025-03-02T12:00:00|02:00:00|cn09|16|01:00:00|other
        """
            .formatted(SCRIPT));
    site.api(
        "POST",
        "/clusters/hit/snapshots?at=2025-03-02T10:00",
        NODES + "cn[01-30]|cpu|allocated|none\ncn[31-40]|cpu|idle|none\ngpu1|gpu|down|fan\n");
    assertThat(outcome("1")).isEqualTo("inefficient");

    Browser browser = Browser.asAdmin().open("/clusters/hit/incidents");
    assertThat(browser.text()).contains("No incident has been recorded");
    browser
        .submit("Record an incident")
        .type("Group", "Emergency")
        .type("Reason", "Failure of a file")
        .type("Title", SCRIPT)
        .type("From", "2025-03-02 10:00:00")
        .type("To", "2025-03-02 12:00")
        .type("Nodes", "cn[01-")
        .submit("Record");
    assertThat(browser.text()).contains("unbalanced brackets");
    assertThat(browser.one("[aria-invalid]").getDomAttribute("name")).isEqualTo("nodes");

    browser.until("the grid", () -> browser.all("[role=option]").size() == 41);
    browser.type("Nodes", "spare1").press("Add the unavailable");
    browser
        .one("[role=listbox]")
        .sendKeys(" ", Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.chord(Keys.SHIFT, " "));
    assertThat(browser.field("Nodes").getDomProperty("value")).isEqualTo("cn[01-03],gpu1,spare1");
    assertThat(browser.text()).contains("5 nodes, 1 not on the grid");
    thePickerAndTheServiceAgreeOnHostLists(browser);
    browser.check("incident-form").submit("Record");

    assertThat(browser.text()).contains("no snapshot has named spare1");
    browser.until("the excuse", () -> outcome("1").equals("excused"));
    assertThat(outcome("2")).isEqualTo("inefficient");
    assertThat(site.get("/clusters/hit/incidents").at("/items/0/from").asString())
        .isEqualTo("2025-03-02T09:00:00Z");

    // What someone else changes while the form is open must survive it.
    String id = site.get("/clusters/hit/incidents").at("/items/0/id").asString();
    browser.submit("Edit");
    site.api("PATCH", "/clusters/hit/incidents/" + id, "{\"description\": \"A disk.\"}");
    browser.type("To", "").submit("Save").check("incident");
    assertThat(browser.one("h1").getText()).isEqualTo(SCRIPT);
    assertThat(browser.one("#jobs").getText()).contains(SCRIPT, "excused").doesNotContain("bob");
    // No path can hold the backslash of this user's name.
    assertThat(browser.one("#jobs td a").getDomAttribute("href")).endsWith("/jobs?user=LAB%5Cann");
    assertThat(browser.one(".user-text").getText()).isEqualTo("A disk.");
    assertThat(browser.text()).contains("going on", "To: 2025-03-02 12:00 → open");

    assertThat(browser.submit("End now").text()).contains("Ended by").doesNotContain("going on");
    browser.submit("Delete");
    browser.until("the old verdict", () -> outcome("1").equals("inefficient"));
    assertThat(browser.open("/clusters/hit/incidents?from=soon").text()).contains("is not a month");
  }

  private static void thePickerAndTheServiceAgreeOnHostLists(Browser browser) {
    Random random = new Random(8);
    List<String> lists =
        Stream.generate(() -> NodeRanges.of(NodeRangesTest.names(random))).limit(100).toList();
    assertThat(
            browser
                .driver()
                .executeAsyncScript(
                    "import('/assets/incidents/hosts.js').then(({expand, compress}) => "
                        + "arguments[1](arguments[0].map(list => compress(expand(list)))))",
                    lists))
        .isEqualTo(lists);
  }

  @Test
  void suggestionsShowTheirEvidenceAndOnlyStaffDecideOnThem() {
    site.api(
        "POST",
        "/clusters/hinted/snapshots?from=2025-03-01&at=2025-03-04",
        """
        Cluster|NodeName|TimeStart|TimeEnd|State|Reason|User
        c|cn1|2025-03-01T08:00:07|2025-03-01T10:00:00|DOWN|%s|root(0)
        c|cn2|2025-03-02T08:00:00|2025-03-02T09:00:00|DOWN|Not responding|root(0)
        """
            .formatted(SCRIPT));
    site.api(
        "POST",
        "/clusters/hinted/incidents",
        """
        {"reason": "power-work", "title": "New switchgear", "severity": "warning",
         "from": "2025-02-10T06:00", "to": "2025-02-10T18:00"}
        """);
    String suggested = "/clusters/hinted/incidents?status=suggested";
    Browser browser = Browser.asAdmin();
    browser.until("suggestions", () -> site.get(suggested).get("items").size() == 2);
    String older = "/clusters/hinted/incidents/" + site.get(suggested).at("/items/1/id").asString();

    browser.open("/clusters/hinted/incidents").check("incidents");
    assertThat(browser.one("#suggestions").getText()).contains("1 outage on 1 node", "cn1", "cn2");
    browser.submit("Dismiss");
    assertThat(browser.one("#suggestions").getText()).doesNotContain("cn2");

    browser.open(older).check("incident-suggested");
    assertThat(browser.one("#evidence").getText()).contains(SCRIPT, "unexplained-outage");
    browser.submit("Edit").type("Title", "A dead fan").submit("Save and confirm");
    JsonNode confirmed = site.get(older);
    assertThat(Stream.of("status", "title", "from").map(name -> confirmed.get(name).asString()))
        .containsExactly("confirmed", "A dead fan", "2025-03-01T08:00:07Z");

    Browser.as("onlooker", "portal").open(older);
    assertThat(browser.text()).contains("A dead fan").doesNotContain("Delete", "Edit");
    assertThat(browser.open(older + "/edit").text()).contains("Not allowed");
  }
}
