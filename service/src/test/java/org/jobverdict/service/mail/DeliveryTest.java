package org.jobverdict.service.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.jobverdict.service.Api.eventually;

import com.sun.net.httpserver.HttpServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.OperationType;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jobverdict.service.Answer;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.mail.Mail.State;
import org.jobverdict.service.sources.Finding;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

/** A site with a mail server that wants a login, a directory and a webhook. */
class DeliveryTest {
  private static final String PASSWORD = "only-for-this-test";
  private static final List<JsonNode> POSTS = new CopyOnWriteArrayList<>();

  private static volatile int hookStatus = 204;
  private static Postbox postbox;
  private static InMemoryDirectoryServer directory;
  private static HttpServer hook;
  private static String[] settings;
  private static TestService service;
  private static Outbox outbox;

  @BeforeAll
  static void start() throws Exception {
    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    postbox = new Postbox();
    postbox.admit("robot", PASSWORD);
    startDirectory(loopback);
    hook = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    hook.createContext(
        "/key-in-path",
        exchange -> {
          int status = hookStatus;
          POSTS.add(Api.JSON.readTree(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          boolean known =
              "Bearer hook".equals(exchange.getRequestHeaders().getFirst("Authorization"));
          exchange.sendResponseHeaders(known ? status : 401, -1);
          exchange.close();
        });
    hook.start();
    settings =
        postbox.settings(
            "jobverdict.mail.smtp.user=robot",
            "jobverdict.mail.smtp.password=" + PASSWORD,
            "jobverdict.mail.ldap.url=ldap://127.0.0.1:" + directory.getListenPort(),
            "jobverdict.mail.ldap.base=o=site",
            "jobverdict.mail.ldap.user=cn=robot",
            "jobverdict.mail.ldap.password=" + PASSWORD,
            "jobverdict.mail.webhook.token=hook",
            "jobverdict.mail.webhook.url=http://127.0.0.1:%d/key-in-path"
                .formatted(hook.getAddress().getPort()));
    service = TestService.start(settings);
    outbox = service.bean(Outbox.class);
  }

  private static void startDirectory(InetAddress loopback) throws Exception {
    var config = new InMemoryDirectoryServerConfig("o=site");
    config.setSchema(null);
    config.setListenerConfigs(InMemoryListenerConfig.createLDAPConfig("ldap", loopback, 0, null));
    config.addAdditionalBindCredentials("cn=robot", PASSWORD);
    config.setAuthenticationRequiredOperationTypes(OperationType.SEARCH);
    directory = new InMemoryDirectoryServer(config);
    directory.add("dn: o=site", "objectClass: top");
    List<String> users = List.of("attached", "listed", "twice", "twice");
    for (int i = 0; i < users.size(); i++) {
      String user = users.get(i);
      directory.add(
          "dn: cn=" + i + ",o=site",
          "objectClass: top",
          "uid: " + user,
          "mail: " + user + "@ldap.example.org");
    }
    directory.startListening();
  }

  @AfterAll
  static void stop() {
    service.close();
    postbox.close();
    directory.shutDown(true);
    hook.stop(0);
  }

  private static long add(String user, String sender, Instant expires) {
    String key = UUID.randomUUID().toString();
    return outbox
        .add(new Letter(key, "test", "site", user, null, Map.of("sender", sender), expires))
        .block();
  }

  private static Mail when(long id, Predicate<Mail> wanted) {
    return eventually(() -> outbox.find(id).block(), wanted);
  }

  private static Mail settled(long id) {
    return when(id, mail -> mail.state() != State.WAITING);
  }

  private static String health() {
    return Answer.to(service, "GET /actuator/health", null, null)
        .is(200)
        .json()
        .get("status")
        .asString();
  }

  private static void sql(String statement) {
    service.bean(DatabaseClient.class).sql(statement).then().block();
  }

  @Test
  void anAttributeOutranksTheDirectoryAndThatThePattern() {
    Api.admin(service)
        .json("PUT", "/clusters/site/users/attached/attributes", "{\"mail\": \"own@example.com\"}")
        .is(204);
    List<Long> ids =
        List.of("attached", "listed", "other", "twice", "list*", "x@example.com,y").stream()
            .map(user -> add(user, "x", null))
            .toList();
    assertThat(ids.stream().map(DeliveryTest::settled))
        .extracting(Mail::state, Mail::address)
        .containsExactly(
            tuple(State.ACCEPTED, "own@example.com"),
            tuple(State.ACCEPTED, "listed@ldap.example.org"),
            tuple(State.ACCEPTED, "other@example.org"),
            tuple(State.FAILED, null),
            tuple(State.FAILED, null),
            tuple(State.FAILED, null));
    assertThat(settled(ids.get(3)).error()).contains("several entries");
    assertThat(settled(ids.get(4)).error()).contains("usable address");
    assertThat(postbox.messages("listed@ldap.example.org")).hasSize(1);
  }

  @Test
  void aDirectoryThatRefusesIsNotReplacedByThePattern() {
    var wrong = new ArrayList<>(List.of(settings));
    wrong.add("ldap.password=wrong");
    var addresses =
        new Addresses(
            service.bean(DatabaseClient.class), Settings.of(wrong.toArray(String[]::new)));
    assertThatThrownBy(() -> addresses.of("site", "listed"))
        .isInstanceOfSatisfying(Undelivered.class, why -> assertThat(why.isForGood()).isFalse());
  }

  @Test
  void mailWaitsForTheServerUntilItExpiresOrIsWithdrawn() {
    assertThat(outbox.reachable().block()).isTrue();
    postbox.stop();
    long patient;
    try {
      assertThat(outbox.reachable().block()).isFalse();
      patient = add("patient", "x", null);
      long withdrawn = add("unsent", "x", null);
      long late = add("unsent", "x", Instant.now().plusSeconds(1));
      add(null, "while SMTP is down", Instant.now().plusSeconds(3600));
      assertThat(when(patient, mail -> mail.error() != null).state()).isEqualTo(State.WAITING);
      eventually(DeliveryTest::health, "DEGRADED"::equals);
      eventually(POSTS::toString, all -> all.contains("while SMTP is down"));
      assertThat(settled(late).error()).startsWith("It expired.");
      assertThat(outbox.withdraw(withdrawn).block()).isTrue();
      assertThat(settled(withdrawn).state()).isEqualTo(State.WITHDRAWN);
    } finally {
      postbox.start();
      postbox.admit("robot", PASSWORD);
    }
    assertThat(settled(patient))
        .extracting(Mail::state, Mail::error)
        .containsExactly(State.ACCEPTED, null);
    assertThat(outbox.withdraw(patient).block()).isFalse();
    eventually(DeliveryTest::health, "UP"::equals);
    assertThat(postbox.messages("patient")).hasSize(1);
    assertThat(postbox.messages("unsent")).isEmpty();
  }

  @Test
  void aMailWhoseAcceptanceWasNotRecordedIsSentAgainWithItsMessageId() throws Exception {
    // A sequence survives the rollback, so only the first record is lost.
    sql("create sequence records");
    sql(
        """
        create function lose() returns trigger language plpgsql as $$ begin
          if nextval('records') = 1 then raise 'gone' using errcode = '53000'; end if;
          return new;
        end $$
        """);
    sql(
        "create trigger lose before update on mail for each row when (new.user_name = 'crash' and new.state = 'accepted') execute function lose()");
    assertThat(settled(add("crash", "x", null)).state()).isEqualTo(State.ACCEPTED);
    List<Postbox.Received> both = postbox.messages("crash");
    assertThat(both).hasSize(2);
    assertThat(both.get(1).message().getMessageID())
        .isEqualTo(both.get(0).message().getMessageID())
        .endsWith("@example.org>");
  }

  /** With a clock of its own, by which the mails are not yet due for the service. */
  @Test
  void aRefusedLoginIsNotRepeatedForEveryDigest() throws Exception {
    Api admin = Api.admin(service);
    eventually(() -> admin.ids("/mails?delivery=waiting"), List::isEmpty);
    try (Relay relay = new Relay(null, false)) {
      relay.answers.put("AUTH", "535 no");
      var given = new ArrayList<>(List.of(settings));
      given.addAll(List.of("smtp.port=" + relay.port(), "smtp.security=none"));
      MailSettings refused = Settings.of(given.toArray(String[]::new));
      Clock later = Clock.fixed(Instant.now().plusSeconds(600), ZoneOffset.UTC);
      DatabaseClient database = service.bean(DatabaseClient.class);
      Outbox own = new Outbox(database, Api.JSON, later, refused);
      List<Long> ids =
          Stream.of("a", "b", "c")
              .map(user -> new Letter("login " + user, "test", "site", user, null, Map.of(), null))
              .map(letter -> own.add(letter).block())
              .toList();
      var gates = new StaticListableBeanFactory().getBeanProvider(MailGate.class);
      Templates templates = service.bean(Templates.class);

      try (Courier courier = new Courier(database, refused, templates, gates, Api.JSON, later)) {
        assertThat(courier.mailOne()).isTrue();
        assertThat(courier.mailOne()).isFalse();
        assertThat(own.find(ids).collectList().block())
            .allSatisfy(mail -> assertThat(mail.error()).contains("refused the login"));
      } finally {
        ids.forEach(id -> own.withdraw(id).block());
      }
    }
  }

  @Test
  void aFailingWebhookIsRetriedWithoutRepeatingTheMail() {
    String name = "<!channel> ``` job";
    hookStatus = 503;
    long id;
    try {
      id = add(null, name, null);
      assertThat(settled(id).address()).isEqualTo("admins@example.org");
      assertThat(when(id + 1, mail -> mail.error() != null).error())
          .isEqualTo("The webhook answered 503.");
    } finally {
      hookStatus = 204;
    }
    assertThat(settled(id + 1).state()).isEqualTo(State.ACCEPTED);
    List<JsonNode> posts =
        POSTS.stream().filter(post -> post.at("/values/sender").asString().equals(name)).toList();
    assertThat(posts).hasSizeGreaterThan(1).containsOnly(posts.get(0));
    assertThat(posts.get(0).get("body").asString()).startsWith(name);
    assertThat(posts.get(0).get("text").asString()).contains("&lt;!channel&gt; ''' job");
    assertThat(postbox.messages(Postbox.ADMINS))
        .filteredOn(mail -> mail.text().contains(name))
        .hasSize(1);
  }

  @Test
  void doctorSaysIfNoAdministratorWouldHearOfTheBreaker() {
    var environment = Settings.environment(postbox.settings("jobverdict.mail.admins="));
    assertThat(new MailCheck().run(environment))
        .filteredOn(finding -> finding.source().equals("mail"))
        .singleElement()
        .asString()
        .contains("jobverdict.mail.admins");
  }

  @Test
  void doctorLogsInToBothAndShowsNoPassword() {
    var environment = Settings.environment(settings);
    assertThat(new MailCheck().run(environment))
        .extracting(Finding::source, Finding::ok)
        .containsExactly(tuple("smtp", true), tuple("ldap", true));
    environment.setProperty("jobverdict.mail.smtp.password", "hush");
    environment.setProperty("jobverdict.mail.ldap.password", "hush");
    environment.setProperty("jobverdict.public-url", "");
    environment.setProperty("jobverdict.mail.admins", "");
    List<Finding> findings = new MailCheck().run(environment);
    assertThat(findings).hasSize(3).noneMatch(Finding::ok);
    assertThat(findings.toString())
        .contains("login of robot", "login of cn=robot", "public-url")
        .doesNotContain("hush");
  }
}
