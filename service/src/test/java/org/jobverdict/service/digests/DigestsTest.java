package org.jobverdict.service.digests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.digests.Site.ADMIN;
import static org.jobverdict.service.digests.Site.MONDAY;
import static org.jobverdict.service.digests.Site.job;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.jobverdict.service.Answer;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.mail.Mail;
import org.jobverdict.service.mail.Outbox;
import org.jobverdict.service.mail.Postbox;
import org.jobverdict.service.mail.Postbox.Received;
import org.junit.jupiter.api.Test;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DigestsTest {
  private static final Instant THIRD = Instant.parse("2080-04-03T09:00:00Z");

  private final TestService service = TestService.shared();
  private final Postbox postbox = Postbox.shared();

  @Test
  void anArrayOnTwoClustersIsOneMailAndNamesStayText() {
    Site site =
        new Site("digest-a")
            .store(
                IntStream.range(0, 1100)
                    .mapToObj(
                        task ->
                            job("7_" + task, "dg-array", 4, 0.001)
                                .put("name", "<b>{{user}}</b> $(id)"))
                    .toArray(ObjectNode[]::new));
    site.store(
        job(8, "dg-small", 4, 0.001), job(9, "dg-busy", 64, 99), job(10, "dg-staff", 64, 0.001));
    Site other = new Site("digest-b").store(job(1, "dg-array", 16, 0.001));
    String[] settings = {"clusters=digest-a,digest-b", "exempt-users=dg-staff"};

    site.round(MONDAY.minusSeconds(1), settings);
    assertThat(site.mails()).isEmpty();
    site.round(MONDAY, settings);
    // As after a crash before the round was noted, and then with the day changed.
    Site.sql("delete from digest_round where cluster like 'digest-_'");
    site.round(MONDAY.plusSeconds(60), settings);
    assertThat(site.mails()).containsExactly("digest dg-array", "waste-report");
    assertThat(other.mails()).containsExactly("waste-report");
    other.round(MONDAY.plus(Duration.ofDays(1)), "day=tuesday", "waste-report=false");
    assertThat(other.mails()).containsExactly("waste-report");

    Received mail = postbox.await("dg-array", 1).get(0);
    assertThat(mail.subject()).contains("2080-03-04 to 2080-03-10");
    assertThat(mail.text())
        .contains(
            "On digest-a, jobs: 1100; inefficient: 1100. They left 43999.6 core-hours",
            "On digest-b, jobs: 1;",
            "job 7_0 (<b>{{user}}</b> $(id)): ",
            "Low use of cores",
            Postbox.PUBLIC_URL + "/clusters/digest-a/jobs/7_0");
    assertThat(mail.html())
        .contains("&lt;b&gt;{{user}}", "\">7_0</a>")
        .doesNotContain("<b>{{user}}");
    assertThat(forAdmins("largest waste on digest-a").text())
        .containsSubsequence(
            "* dg-array: 43999.6 core-hours; 1100 of 1100 jobs",
            "* dg-staff: 640 core-hours",
            "* dg-small")
        .doesNotContain("dg-busy");

    site.store(job(11, "dg-array", 64, 0.001).put("end", "2080-03-13T12:00:00Z"))
        .round(MONDAY.plus(Duration.ofDays(7)));
    Api.eventually(
        () -> ADMIN.get("/clusters/digest-a/effects?user=dg-array").json().get("items"),
        items -> !items.isEmpty());
    assertThat(isHeld("dg-array")).as("less than a week after the last was accepted").isTrue();
    Site.sql(
        "update mail set due = now(), accepted = accepted - interval '7 days' where user_name = 'dg-array' and state in ('waiting', 'accepted')");
    assertThat(postbox.await("dg-array", 2).get(1).text()).contains("job 11:");
  }

  @Test
  void aDigestOfTwoClustersGoesToTheAddressThatEitherKnows() {
    new Site("digest-bare").store(job(1, "dg-both", 16, 0.001));
    Site known = new Site("digest-known").store(job(1, "dg-both", 16, 0.001));
    String attributes = "/clusters/digest-known/users/dg-both/attributes";
    ADMIN.json("PUT", attributes, "{\"mail\": \"own@example.com\"}").is(204);

    known.round(MONDAY, "clusters=digest-bare,digest-known", "waste-report=false");

    assertThat(Api.eventually(() -> latest("dg-both"), mail -> mail.address() != null).address())
        .isEqualTo("own@example.com");
  }

  @Test
  void aHabitAloneLinksToTheJobThatAddedMostToIt() {
    Site site =
        new Site("digest-link")
            .store(
                job(1, "dg-link", 2000, 99).put("timeLimitSeconds", 360_000),
                job(2, "dg-link", 2000, 99).put("timeLimitSeconds", 720_000).put("name", "a\n\nb"),
                job(3, "dg-link", 3000, 99).put("timeLimitSeconds", 360_000));

    site.round(MONDAY);

    assertThat(postbox.await("dg-link", 1).get(0).text())
        .contains("Time limits far too long", "job 2 (a b)", "/clusters/digest-link/jobs/2")
        .doesNotContain("They left");
  }

  @Test
  void nobodyIsMailedUntilTheSiteSwitchesItOnButThePreviewShowsWhoWould() {
    Site site = new Site("digest-off").store(job(1, "dg-off", 16, 0.001));
    Rounds rounds = service.bean(Rounds.class);
    rounds.make(Given.settings("clusters=digest-off"), MONDAY).block();
    rounds.make(Given.settings("clusters=digest-off", "waste-report=false"), THIRD).block();
    assertThat(site.mails()).containsExactly("waste-report");

    JsonNode draft = site.preview("weekly?user=dg-off&at=" + MONDAY).get(0);
    assertThat(draft.get("withheld").asString()).isEqualTo("switched-off");
    assertThat(draft.path("subject").asString("")).contains("2080-03-04 to 2080-03-10");
    assertThat(draft.path("text").asString(""))
        .contains("Hello dg-off,", "On digest-off, jobs: 1;", "They left 160 core-hours idle.");
    assertThat(site.preview("monthly?at=" + THIRD).get(0).path("text").asString(""))
        .contains("Hello dg-off,", "monthly statistics: [private link]");
    assertThat(site.preview("monthly?at=" + THIRD).get(0).at("/values/lowCpuJobs").asInt())
        .isEqualTo(1);
    assertThat(ADMIN.get("/clusters/digest-off/digests/weekly?at=soon").problem(400))
        .contains("at");
    assertThat(
            ADMIN.get("/clusters/digest-off/digests/weekly?at=9999-12").is(200).json().get("items"))
        .isEmpty();

    site.round(MONDAY.plus(Duration.ofDays(2)));
    assertThat(site.mails()).as("too late").containsExactly("waste-report");
    site.round(MONDAY.plus(Duration.ofDays(1)));
    assertThat(site.mails()).containsExactly("digest dg-off", "waste-report");
  }

  @Test
  void importedHistoryMailsNobody() {
    Site site =
        new Site("digest-history")
            .store(job(1, "dg-old", 64, 0.001).put("end", "2020-03-04T12:00:00Z"));
    site.round(Instant.parse("2020-03-09T09:00:00Z"));
    site.round(Instant.parse("2020-04-03T09:00:00Z"));
    assertThat(site.mails()).isEmpty();
    assertThat(site.preview("weekly?at=2020-03-09"))
        .extracting(draft -> draft.get("withheld").asString())
        .containsExactly("history", "history");

    site.store(
        job(2, "dg-old", 64, 0.001),
        job(3, "dg-new", 64, 0.001).put("end", "2080-03-08T12:00:00Z"));
    Site.sql("update cluster set known_since = '2080-03-07Z' where name = 'digest-history'");
    site.round(MONDAY);
    assertThat(site.mails()).containsExactly("digest dg-new", "waste-report");
  }

  @Test
  void incidentsAndTheBreakerHoldMailBack() {
    Site site =
        new Site("digest-held")
            .store(
                job(1, "dg-confirmed", 64, 0.001).put("nodes", "a1"),
                job(2, "dg-suggested", 64, 0.001).put("nodes", "b1"),
                job(3, "dg-dismissed", 64, 0.001).put("nodes", "c1"),
                job(4, "dg-doubted", 64, 0.001).put("end", "2080-03-09T12:00:00Z"));
    site.incident("2080-03-06T10:00:00Z", "2080-03-06T10:05:00Z", "a1");
    String suggestion = suggest(site, "b1");
    ADMIN
        .json("POST", "/clusters/digest-held/incidents/" + suggest(site, "c1") + "/dismiss", "{}")
        .is(200);

    site.breaker("2080-03-09T11:00:00Z", null);
    site.round(MONDAY, "suggestions=false");
    site.breaker("2080-03-09T11:00:00Z", "2080-03-09T11:30:00Z");
    site.incident("2080-03-11T08:00:00Z", "2080-03-11T10:00:00Z", null);
    site.round(MONDAY, "suggestions=false");
    assertThat(site.mails()).isEmpty();
    assertThat(site.preview("weekly?at=" + MONDAY).get(0).get("withheld").asString())
        .isEqualTo("incident");

    site.round(MONDAY.plusSeconds(3600), "suggestions=false");
    assertThat(site.mails()).containsExactly("digest dg-dismissed", "waste-report");

    site.round(THIRD, "waste-report=false");
    assertThat(site.mails())
        .contains("monthly-stats dg-dismissed")
        .doesNotContain("monthly-stats dg-suggested");
    ADMIN.json("POST", "/clusters/digest-held/incidents/" + suggestion + "/dismiss", "{}").is(200);
    site.round(THIRD, "waste-report=false");
    assertThat(site.mails()).contains("monthly-stats dg-suggested").doesNotHaveDuplicates();

    assertThat(isHeld("dg-suggested")).isFalse();
    site.breaker("2080-04-03T09:00:00Z", null);
    assertThat(isHeld("dg-suggested")).as("one that is in the outbox already").isTrue();
    site.breaker("2080-04-03T09:00:00Z", "2080-04-03T10:00:00Z");
    assertThat(postbox.await("dg-suggested", 1)).hasSize(1);
  }

  @Test
  void openingTheLinkChangesNothingAndItsButtonOptsOut() {
    Site site =
        new Site("digest-month").store(job(1, "dg-month", 8, 0.001), job(2, "dg-month", 24, 99));
    site.round(THIRD);
    Received mail = postbox.await("dg-month", 1).get(0);
    assertThat(mail.subject()).isEqualTo("Your jobs on digest-month in 2080-03");
    assertThat(mail.text())
        .contains(
            "Jobs: 2",
            "low CPU use 1",
            "Core-hours: 320; 75 % of",
            "80 were wasted",
            "GPU-hours: 0\n");

    Api user = ADMIN.as("user", "dg-month");
    String preferences = "/users/dg-month/mail-preferences";
    String link = mail.path("opt-out");
    assertThat(Answer.to(service, "GET " + link, null, null).is(200).body()).contains("<form");
    Answer.to(service, "POST " + link + "0", null, null).is(404);
    Answer.to(service, "POST /opt-out", null, null).is(404);
    assertThat(user.get(preferences).json().get("monthlyStats").asBoolean()).isTrue();
    Answer.to(
            service,
            "POST " + link,
            null,
            null,
            "Content-Type",
            "application/x-www-form-urlencoded")
        .is(200);
    assertThat(user.get(preferences).json().get("monthlyStats").asBoolean()).isFalse();
    assertThat(ADMIN.get("/audit?action=mail-preferences.edit&format=csv").lines())
        .anyMatch(line -> line.contains(",dg-month,"));

    Instant may = Instant.parse("2080-05-03T09:00:00Z");
    site.store(job(3, "dg-month", 8, 99).put("end", "2080-04-06T12:00:00Z")).round(may);
    assertThat(site.mails()).containsExactly("monthly-stats dg-month");
    assertThat(site.preview("monthly?at=" + may).get(0).get("withheld").asString())
        .isEqualTo("opted-out");

    ADMIN.as("user", "dg-other").json("PUT", preferences, "{\"monthlyStats\": true}").problem(404);
    user.json("PUT", preferences, "{}").problem(422);
    user.json("PUT", preferences, "{\"weekly\": false}").problem(400);
    user.json("PUT", preferences, "{\"monthlyStats\": true}").is(200);
    site.store(job(4, "dg-month", 8, 99).put("end", "2080-05-06T12:00:00Z"))
        .round(Instant.parse("2080-06-03T09:00:00Z"));
    assertThat(postbox.await("dg-month", 2).get(1).subject()).endsWith("2080-05");
  }

  @Test
  void optingOutWithdrawsAMailThatWaits() {
    Site site = new Site("digest-waits").store(job(1, "dg-waits", 8, 99));
    site.incident("2020-01-01", "2080-01-01", null);
    site.round(THIRD);
    ADMIN.json("PUT", "/users/dg-waits/mail-preferences", "{\"monthlyStats\": false}").is(200);
    assertThat(latest("dg-waits").state()).isEqualTo(Mail.State.WITHDRAWN);
  }

  @Test
  void optingOutWhileTheMailIsBeingWrittenStopsItToo() {
    new Site("digest-race").store(job(1, "dg-race", 8, 99)).round(THIRD);
    assertThat(isHeld("dg-race")).isFalse();

    // As a request leaves it that found no mail to withdraw yet.
    Site.sql("insert into opt_out values ('dg-race')");

    assertThat(isHeld("dg-race")).isTrue();
  }

  @Test
  void administratorsHearOfEachNewSuggestionOnce() {
    Site site = new Site("digest-news");
    ADMIN.json("PUT", "/clusters/digest-news", "{\"timezone\": \"UTC\"}");
    Instant now = Instant.parse("2080-03-06T13:00:00Z");
    Site.sql("update cluster set known_since = '2080-03-06T10:00:00Z' where name = 'digest-news'");
    Site.sql(
        "update incident set found_from = '2080-03-06T09:00:00Z' where id = "
            + suggest(site, "old1"));
    suggest(site, "cn[01-12]");
    suggest(site, "gpu1");
    site.round(now.plus(Duration.ofDays(3)));
    assertThat(site.mails()).as("no news any more").isEmpty();
    site.round(now);
    site.round(now);

    assertThat(site.mails()).containsExactly("suggestions");
    assertThat(forAdmins("incidents on digest-news: 2").text())
        .contains("From 2080-03-06 10:00 UTC, on cn01, ", "cn10 and 2 more", "on gpu1")
        .doesNotContain("old1", "not listed");
  }

  @Test
  void theServiceFindsHabitsInStoredJobs() {
    Site site =
        new Site("digest-habits")
            .store(
                job(1, "memory", 8, 99)
                    .put("memoryBytes", 10_000_000_000_000L)
                    .put("peakMemoryBytes", 1_000_000_000_000L),
                job(2, "limit", 2000, 99).put("timeLimitSeconds", 360_000),
                job(3, "gpus", 8, 99)
                    .put("gpus", 6)
                    .putPOJO("metrics", Map.of("cpu", 99, "gpu", 0)),
                job(4, "excused", 64, 0.001).put("state", "NODE_FAIL"),
                job(5, "unmeasured", 64, 0).put("gpus", 8).without("metrics"));
    assertThat(site.preview("weekly?at=" + MONDAY))
        .flatExtracting(
            draft ->
                draft
                    .at("/values/clusters/0/habits")
                    .valueStream()
                    .map(
                        habit ->
                            String.join(
                                " ",
                                draft.get("user").asString(),
                                habit.get("id").asString(),
                                habit.get("amount").asString()))
                    .toList())
        .containsExactly(
            "gpus gpu-idle-hours 60.0",
            "gpus gpu-low 60.0",
            "limit time-limit-cores 180000.0",
            "memory memory-excess 90.0");
  }

  /** As a rule leaves it. It counts as edited, so that no search withdraws it. */
  private static String suggest(Site site, String nodes) {
    String id = site.incident("2080-03-06T10:00:00Z", "2080-03-06T10:05:00Z", nodes);
    Site.sql(
        "update incident set status = 'suggested', edited = '{title}', rule = 'mass-failure', found_from = began, found_to = ended, found_nodes = nodes where id = "
            + id);
    return id;
  }

  private Received forAdmins(String subject) {
    return Api.eventually(
            () ->
                postbox.messages(Postbox.ADMINS).stream()
                    .filter(mail -> mail.subject().contains(subject))
                    .toList(),
            mails -> !mails.isEmpty())
        .get(0);
  }

  private Mail latest(String user) {
    return service
        .bean(DatabaseClient.class)
        .sql("select max(id) from mail where user_name = :user")
        .bind("user", user)
        .map(row -> row.get(0, Long.class))
        .one()
        .flatMap(id -> service.bean(Outbox.class).find(id))
        .block();
  }

  private boolean isHeld(String user) {
    return service.bean(DigestHolds.class).holds(latest(user)).block();
  }
}
