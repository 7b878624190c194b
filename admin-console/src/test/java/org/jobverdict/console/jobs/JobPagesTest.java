package org.jobverdict.console.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.jobverdict.console.frame.Api;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

class JobPagesTest {
  private static final String SCRIPT = "<script>alert(1)</script>";
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String CLUSTER = "/clusters/own-jobs";
  private static final Instant START = Instant.parse("2026-06-10T08:00:00Z");

  @BeforeAll
  static void storeJobs() {
    Site site = Site.shared();
    site.api(
        "POST", CLUSTER + "/imports", job("1", "jo", START, 1, "\"name\": \"" + SCRIPT + "\""));
    site.api("POST", "/write?db=own-jobs&precision=s", series());
    StringBuilder jobs = new StringBuilder();
    jobs.append(job("1", "jo", START.minusSeconds(86_400), 90, "\"name\": \"first try\""));
    jobs.append(
        job("2", SCRIPT, START, 90, "\"name\": \"private-name\", \"account\": \"" + SCRIPT + "\""));
    jobs.append(job("3", MARKUP, START, 90, "\"account\": \"lab\""));
    jobs.append(
        job(
            "4",
            "jo",
            START,
            95,
            "\"name\": \"train\", \"gpus\": 2, \"nodes\": \"g1\", \"account\": \"lab\", \"partition\": \"gpu\","
                + " \"commandLine\": \"sbatch torchrun train.py\", \"allocation\": [{\"node\": \"g1\", \"cores\": 4, \"gpus\": 2, \"nodeCores\": 4, \"nodeGpus\": 2}]"));
    for (int i = 0; i < 60; i++) {
      Instant start = START.minus(Duration.ofDays(20 + 4 * i));
      jobs.append(job("7_" + i, "jo", start, i < 13 || i % 3 == 0 ? 90 : 2, "\"name\": \"sweep\""));
    }
    jobs.append("{\"id\": \"8\", \"user\": \"jo\", \"state\": \"PENDING\"}\n");
    site.api("POST", CLUSTER + "/imports", jobs.toString());
    site.api("PUT", CLUSTER + "/accounts/lab/leaders", "{\"leaders\": [\"jo\"]}");
    site.api(
        "POST",
        CLUSTER + "/incidents",
        """
        {"reason": "benchmarking", "title": "%s", "severity": "info", "nodes": "g1", "from": "2026-06-10T08:20", "to": "2026-06-10T08:30"}
        """
            .formatted(SCRIPT));
  }

  @Test
  void anOwnerDisputesAVerdictAndTheStaffDecide() {
    Browser browser = Browser.as("jo", "user").open(CLUSTER + "/jobs/1");
    assertThat(browser.text()).contains(SCRIPT, "inefficient", "core-hours idle", "Other runs");
    browser.press("Why this verdict?");
    assertThat(browser.one(".rule:target").getText()).contains("no-cpu-use", "yes");
    browser.press("Dispute this verdict").type("Why is it wrong?", " ").submit("Send the dispute");
    assertThat(browser.text()).contains("say why the verdict is wrong");
    browser.type("Why is it wrong?", "It waited for " + SCRIPT).submit("Send the dispute");
    assertThat(browser.text())
        .contains("The dispute is sent", "It waited for " + SCRIPT)
        .doesNotContain("Dispute this verdict");
    assertThat(browser.submit("Submitted 2026-06-09 08:00").text())
        .contains("first try", "No problem was found")
        .doesNotContain("It waited for", "Dispute this verdict");
    assertThat(browser.open(CLUSTER + "/disputes").text())
        .contains("Job 1")
        .doesNotContain("Answer");

    browser = Browser.as("job-support", "support").open(CLUSTER + "/disputes").check("disputes");
    browser.type("Answer", "Agreed: " + SCRIPT).submit("Accept and excuse the job");
    assertThat(browser.text()).contains("job 1 is accepted", "There are no open disputes");
    assertThat(browser.open(CLUSTER + "/jobs/1").text())
        .contains("excused", "counts as no waste", "Agreed: " + SCRIPT);
    browser.submit("Change the decision").press("Change the decision").submit("Reject");
    assertThat(Site.shared().get(CLUSTER + "/jobs/1").get("outcome").asString())
        .isEqualTo("inefficient");
    assertThat(browser.open(CLUSTER + "/disputes?status=lost").text()).contains("is not one of");
  }

  @Test
  void aUserFailsToOpenAnotherUsersJob() {
    Browser browser = Browser.as("jo", "user");

    String others = browser.open(CLUSTER + "/jobs/2").text();
    assertThat(others).contains("Not found");
    assertThat(browser.open(CLUSTER + "/jobs/9").text()).isEqualTo(others.replace('2', '9'));
    assertThat(browser.open(CLUSTER + "/jobs?id=2").text()).contains("No job matches");
    assertThat(browser.open(CLUSTER + "/jobs").text()).doesNotContain("private-name");
    assertThat(browser.open("/data" + CLUSTER + "/jobs/2/series").driver().getPageSource())
        .contains("There is no job");
    assertThat(browser.open(CLUSTER + "/users/other").text()).contains("Not found");
    // As the leader of its account, jo sees this job, but not its owner's year.
    assertThat(browser.open(CLUSTER + "/jobs/3").submit(MARKUP).driver().getCurrentUrl())
        .contains("/jobs?user=");
  }

  @Test
  void filtersLiveInTheAddressAndAnIdLeadsToItsJob() {
    Browser browser = Browser.as("job-support", "support").open(CLUSTER + "/jobs").check("jobs");
    assertThat(browser.text()).contains(SCRIPT, MARKUP, "2026-06-10 09:00", "50 jobs on this page");
    assertThat(browser.submit("Next page").text()).contains("16 jobs on this last page");

    browser
        .open(CLUSTER + "/jobs?state=COMPLETED")
        .type("User", "jo")
        .type("Outcome", "inefficient");
    browser.type("From", "2026-03").submit("Filter");
    assertThat(browser.driver().getCurrentUrl())
        .contains("user=jo", "outcome=inefficient", "state=COMPLETED");
    assertThat(browser.all("tbody th a").stream().map(WebElement::getText))
        .contains("1", "7_13")
        .doesNotContain("2", "7_0", "7_59");
    assertThat(
            (String)
                browser
                    .driver()
                    .executeScript(
                        "return fetch(document.querySelector('a[download]').href).then(answer => answer.text())"))
        .contains(",7_13,")
        .doesNotContain(",7_0,");
    assertThat(browser.submit("Remove state: COMPLETED").driver().getCurrentUrl())
        .contains("user=jo")
        .doesNotContain("state");
    assertThat(browser.open(CLUSTER + "/jobs?from=soon").text()).contains("is not a month");
    assertThat(browser.open(CLUSTER + "/jobs?usr=jo&format=csv").text())
        .contains("no parameter \"usr\"");

    assertThat(browser.type("Job id", " 2 ").submit("Find").text())
        .contains("Job 2", "private-name");
    assertThat(browser.open(CLUSTER + "/jobs/7").text()).contains("7_0", "7_1");
    assertThat(browser.open(CLUSTER + "/jobs/8").text())
        .contains("Too little is known", "has not started");
    assertThat(browser.open(CLUSTER + "/jobs/1?submit=soon").text()).contains("is not a month");
  }

  @Test
  void aJobShowsItsSeriesWithIncidentsMarked() {
    Browser browser = Browser.as("jo", "user");
    browser.until(
        "the measurement and the incident",
        () -> {
          JsonNode verdict = Site.shared().get(CLUSTER + "/jobs/4");
          return verdict.at("/usage/gpuPercent").isNumber() && !verdict.get("incidents").isEmpty();
        });

    browser
        .open(CLUSTER + "/jobs/4")
        .press("All measurements")
        .press("Why this verdict?")
        .check("job");

    assertThat(browser.text())
        .contains(
            "of 2 GPUs",
            "of a limit of 4 h",
            "6 %, under the threshold of 20 %",
            "pytorch",
            SCRIPT);
    assertThat(browser.all("canvas[data-drawn]")).hasSize(5);
    assertThat(browser.one("figure").getDomAttribute("data-spec")).contains("\"name\":\"" + SCRIPT);
    assertThat(
            browser
                .driver()
                .executeScript(
                    "return Chart.getChart(document.querySelector('[data-series$=\"name=gpu&by=gpu\"] canvas')).data.datasets.map(line => line.label + ' ' + line.data[5].y)"))
        .isEqualTo(List.of("g1 GPU 0 12", "g1 GPU 1 0"));
    assertThat(browser.one("a[rel=noreferrer]").getDomAttribute("href"))
        .isEqualTo("https://grafana.invalid/d/job?var-node=g1&from=1781078400000&to=1781082000000");
    browser.type("Another series", "load").submit("Show").width(390).check("job-phone");
    assertThat(browser.text()).contains("load by node");
    assertThat(browser.all("canvas[data-drawn]")).hasSize(6);
  }

  @Test
  void anOwnerKeepsAWarnedJobAndReadsWhyAnotherWasCancelled() {
    Instant start = Instant.now().minusSeconds(3600).truncatedTo(ChronoUnit.SECONDS);
    String cluster = "/clusters/warned-jobs";
    Site.shared()
        .api(
            "POST",
            cluster + "/imports",
            job("1", "jo", start, 0, "\"gpus\": 1").replace("COMPLETED", "RUNNING")
                + job("2", "jo", start, 0, "\"gpus\": 1").replace("COMPLETED", "CANCELLED"));
    sql(
        """
        with sent as (
          insert into mail (key, template, cluster, user_name, state, queued, accepted, subject, body)
          values ('warned-jobs', 'warning', 'warned-jobs', 'jo', 'accepted', now(), now(), 'Your job is idle', '%2$s') returning id)
        insert into action (cluster, job_id, submit, start, user_name, policy, policy_version, kind, rehearsal, happened, detail, mail, cancel_after, evidence)
        select 'warned-jobs', job, '%1$s', '%1$s', 'jo', 'idle-gpus', 1, kind, false, now(), 'The GPU was idle.', sent.id, now() + interval '1 hour',
          '{"from": "%1$s", "to": "%1$s", "ruleSet": "1", "outcome": "inefficient", "runOutcome": "inefficient", "metrics": [
            {"name": "gpu", "avg": 0.5, "atMost": false, "source": "series", "coverage": 1, "usable": true}]}'
        from sent, (values ('1', 'warning'), ('2', 'cancellation')) as step (job, kind)
        """
            .formatted(start, SCRIPT));

    Browser browser = Browser.as("jo", "user").open(cluster + "/jobs/1").press("What was measured");
    assertThat(browser.check("job-warned").text())
        .contains("may be cancelled after", "0.5 %", "Not judged");
    assertThat(browser.submit("Keep the job running").text())
        .contains("The job is kept", "Its owner kept the job")
        .doesNotContain("Keep the job running", "may be cancelled");
    assertThat(browser.open(cluster + "/jobs/2").text())
        .contains("idle-gpus cancelled this job")
        .doesNotContain("Keep the job");
    assertThat(browser.one(".steps pre").getDomProperty("textContent")).isEqualTo(SCRIPT);
    assertThat(browser.open(cluster + "/jobs").text()).contains("warned", "cancelled by policy");
  }

  @Test
  void staffRecordAConsultationOnAUsersYear() {
    sql(
        """
        insert into mail (key, template, cluster, user_name, state, queued, accepted, subject)
        values ('own-jobs', 'digest', 'own-jobs', 'jo', 'accepted', '2026-02-02T12:00Z', '2026-02-02T12:00Z', '%s')
        """
            .formatted(SCRIPT));
    String year = CLUSTER + "/users/jo?to=2026-06";
    Browser browser =
        Browser.as("job-support", "support").open(year).press("Record a consultation");
    browser.type("When", "2999-01-01").type("Note", "Showed " + SCRIPT).submit("Record");
    assertThat(browser.text()).contains("lies in the future");
    browser.type("When", "2026-04-01 10:00").submit("Record").check("user");

    assertThat(browser.text())
        .contains("July 2025 to June 2026", "improving", "Showed " + SCRIPT, "2026-02-02");
    assertThat(
            Api.JSON
                .readTree(browser.one("canvas").getDomAttribute("data-chart"))
                .get("bands")
                .findValuesAsString("name"))
        .containsExactly("Mail", "Consultation");
    assertThat(browser.open(CLUSTER + "/users/jo?to=2026-13").text()).contains("is not a month");
    assertThat(browser.open(CLUSTER + "/jobs/3").submit(MARKUP).one("h1").getText())
        .isEqualTo(MARKUP);
    browser.open(year).press("Record a consultation").type("When", "2026-05-01").submit("Record");
    assertThat(browser.submit("Delete the consultation of 2026-05-01 00:00").text())
        .contains("is deleted")
        .doesNotContain("2026-05-01");
    assertThat(Browser.as("jo", "user").open(year).text())
        .contains("Consultation:")
        .doesNotContain("Showed", "Record a");
  }

  /** An hour on four cores. */
  private static String job(String id, String user, Instant start, int cpuPercent, String more) {
    return ("{\"id\": \"%s\", \"user\": \"%s\", \"state\": \"COMPLETED\", \"submit\": \"%3$s\", \"start\": \"%3$s\", \"elapsedSeconds\": 3600,"
            + " \"timeLimitSeconds\": 14400, \"cores\": 4, \"cpuSeconds\": %4$d, \"memoryBytes\": \"64G\", \"peakMemoryBytes\": 4000000000, %5$s}\n")
        .formatted(id, user, start, 144 * cpuPercent, more);
  }

  private static String series() {
    StringBuilder lines = new StringBuilder();
    for (int minute = 0; minute <= 60; minute++) {
      long time = START.getEpochSecond() + 60 * minute;
      for (int core = 0; core < 4; core++) {
        lines.append(
            "cpu,host=g1,cpu=cpu%d usage_idle=%d,usage_iowait=0 %d\n"
                .formatted(core, 5 + 20 * core + minute % 7, time));
      }
      for (int gpu = 0; gpu < 2; gpu++) {
        lines.append(
            "nvidia_smi,host=g1,index=%d utilization_gpu=%d,memory_used=9000,memory_total=40960 %d\n"
                .formatted(gpu, 12 - 12 * gpu, time));
      }
      lines.append(
          "mem,host=g1 used=%d %d\n".formatted(4_000_000_000L + 10_000_000L * minute, time));
      lines.append("system,host=g1 load1=3,n_cpus=4 %d\n".formatted(time));
    }
    return lines.toString();
  }

  /** Real warnings take a mail server and a policy's patience, and have their own tests. */
  private static void sql(String statement) {
    Site.shared().bean(DatabaseClient.class).sql(statement).then().block();
  }
}
