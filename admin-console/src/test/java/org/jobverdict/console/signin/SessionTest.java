package org.jobverdict.console.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.console.signin.Visitor.encoded;
import static org.jobverdict.console.signin.Visitor.location;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jobverdict.console.Site;
import org.jobverdict.service.access.Credentials;
import org.jobverdict.service.access.Sessions;
import org.junit.jupiter.api.Test;
import org.springframework.r2dbc.core.DatabaseClient;

class SessionTest {
  private static final String SESSION = "jobverdict-session";

  private final Site site = Site.shared();

  @Test
  void signingInLeadsToThePageFirstAskedForAndSigningOutEndsTheSession() {
    site.login("returner", "admin");
    Visitor visitor = stranger();
    String wanted = "/settings/audit?action=a%26b&from=2026-01-01";
    assertThat(visitor.who()).isEqualTo("401");
    String form = location(visitor.get(wanted));
    HttpResponse<String> page = visitor.get(form);
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'none'");
    assertThat(page.headers().allValues("Cache-Control").toString()).contains("no-store");

    visitor.cookies.put(SESSION, "planted");
    HttpResponse<String> entered = visitor.signIn(form, "returner", Site.PASSWORD);

    assertThat(location(entered)).isEqualTo(wanted);
    assertThat(entered.headers().allValues("Set-Cookie"))
        .singleElement()
        .asString()
        .containsIgnoringCase("HttpOnly")
        .contains("SameSite=Lax")
        .doesNotContain("planted", "Secure");
    assertThat(visitor.who()).isEqualTo("returner admin");
    assertThat(visitor.get("/api/v1/me").statusCode()).isEqualTo(401);
    for (String elsewhere :
        List.of("//a.invalid", "/\\a.invalid", "https://a.invalid", "/%zz", "/\t/a")) {
      assertThat(location(visitor.get("/sign-in?next=" + encoded(elsewhere)))).isEqualTo("/");
    }

    String secret = visitor.cookies.get(SESSION);
    visitor.send("POST", "/sign-out", "_csrf=" + visitor.csrf());
    assertThat(visitor.cookies).doesNotContainKey(SESSION);
    visitor.cookies.put(SESSION, secret);
    assertThat(visitor.who()).isEqualTo("401");
  }

  @Test
  void changesNeedTheTokenOfTheirOwnSession() {
    site.login("forged", "admin");
    Visitor visitor = stranger();
    String before = visitor.csrf();
    String credentials = "username=forged&password=" + encoded(Site.PASSWORD);
    assertThat(visitor.send("POST", "/sign-in", credentials).statusCode()).isEqualTo(403);
    visitor.signIn("forged", Site.PASSWORD);

    for (String form : List.of("", "_csrf=x", "_csrf=" + before, "_csrf=" + stranger().csrf())) {
      HttpResponse<String> refused = visitor.send("POST", "/sign-out", form);
      assertThat(refused.statusCode()).isEqualTo(403);
      assertThat(refused.body()).contains("Nothing was changed");
    }
    assertThat(visitor.send("POST", "/sign-out", "a=%zz").statusCode()).isEqualTo(400);
    assertThat(visitor.send("POST", "/sign-out", "a=" + "b".repeat(1 << 20)).statusCode())
        .isEqualTo(413);
    assertThat(visitor.send("DELETE", "/data/sessions/forged", "").statusCode()).isEqualTo(403);
    visitor.headers.put("X-CSRF-TOKEN", visitor.csrf());
    visitor.headers.put("Sec-Fetch-Site", "same-site");
    assertThat(visitor.send("DELETE", "/data/sessions/forged", "").statusCode()).isEqualTo(403);
    assertThat(visitor.who()).isEqualTo("forged admin");

    visitor.headers.put("Sec-Fetch-Site", "same-origin");
    assertThat(visitor.send("DELETE", "/data/sessions/forged", "").statusCode()).isEqualTo(204);
    assertThat(visitor.who()).isEqualTo("401");
  }

  @Test
  void sessionEndsWhenIdleOrOldAndUseKeepsItFromIdling() {
    Visitor visitor = signedIn("sleeper");
    for (int round = 0; round < 2; round++) {
      age("seen", "3 hours 59 minutes");
      assertThat(visitor.who()).isEqualTo("sleeper user");
    }
    age("seen", "4 hours 1 minute");
    assertThat(visitor.who()).isEqualTo("401");

    visitor = signedIn("sleeper");
    age("created", "11 hours 59 minutes");
    assertThat(visitor.who()).isEqualTo("sleeper user");
    age("created", "1 minute");
    assertThat(visitor.who()).isEqualTo("401");

    signedIn("sleeper");
    DatabaseClient database = site.bean(DatabaseClient.class);
    String left = "select count(*) from console_session where name = 'sleeper'";
    assertThat(database.sql(left).mapValue(Long.class).one().block()).isEqualTo(1);
  }

  @Test
  void sessionAndItsStreamsEndWithThePasswordOrTheLogin() {
    Visitor changed = signedIn("changer");
    CompletableFuture<Boolean> revoked =
        site.bean(Sessions.class)
            .resume(changed.cookies.get(SESSION))
            .flatMap(site.bean(Credentials.class)::revoked)
            .toFuture();
    Visitor deleted = signedIn("leaver");
    assertThat(changed.who()).isEqualTo("changer user");

    site.api("PUT", "/logins/changer/password", "{\"password\": \"another long password\"}");
    site.api("DELETE", "/logins/leaver", "");

    assertThat(changed.who()).isEqualTo("401");
    assertThat(deleted.who()).isEqualTo("401");
    assertThat(revoked).succeedsWithin(Duration.ofSeconds(60)).isEqualTo(true);
  }

  @Test
  void guessersAndCollectorsStayOut() {
    site.login("guessed", "admin");
    site.login("collector", "ingest");
    Visitor visitor = stranger();
    assertThat(visitor.signIn("collector", Site.PASSWORD).body()).contains("cannot sign in");
    assertThat(visitor.signIn("a\0b", "").body()).contains("The name or the password is wrong.");
    for (int guess = 0; guess < 5; guess++) {
      visitor.headers.put("X-Forwarded-For", "192.0.2." + guess);
      assertThat(visitor.signIn("guessed", "guess " + guess).statusCode()).isEqualTo(403);
    }

    assertThat(visitor.signIn("guessed", Site.PASSWORD).statusCode()).isEqualTo(429);
    assertThat(visitor.who()).isEqualTo("401");
  }

  private Visitor stranger() {
    return new Visitor(Visitor.PLAIN, site.url());
  }

  private Visitor signedIn(String name) {
    site.login(name, "user");
    Visitor visitor = stranger();
    assertThat(location(visitor.signIn(name, Site.PASSWORD))).isEqualTo("/");
    return visitor;
  }

  private void age(String column, String time) {
    site.bean(DatabaseClient.class)
        .sql(
            "update console_session set %s = %1$s - interval '%s' where name = 'sleeper'"
                .formatted(column, time))
        .then()
        .block();
  }
}
