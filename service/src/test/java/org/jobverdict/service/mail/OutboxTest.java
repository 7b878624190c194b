package org.jobverdict.service.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.service.Api.eventually;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.mail.Mail.State;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class OutboxTest {
  private final TestService service = TestService.shared();
  private final Api admin = Api.admin(service);
  private final Outbox outbox = service.bean(Outbox.class);
  private final Templates templates = service.bean(Templates.class);
  private final DatabaseClient database = service.bean(DatabaseClient.class);
  private final JsonMapper json = service.bean(JsonMapper.class);
  private final Clock stopped = Clock.fixed(Instant.now().plusSeconds(600), ZoneOffset.UTC);

  @AfterEach
  void resetTheTemplate() {
    admin.json("DELETE", "/mail-templates/test", "").is(200);
  }

  private static Letter letter(String user, Map<String, Object> values) {
    return new Letter("outbox " + user, "test", "outbox", user, null, values, null);
  }

  private Mail settled(long id) {
    return eventually(() -> outbox.find(id).block(), mail -> mail.state() != State.WAITING);
  }

  private String rows(String key) {
    return database
        .sql("select coalesce(string_agg(cast(mail as text), ''), '') from mail where key = :key")
        .bind("key", key)
        .map(row -> row.get(0, String.class))
        .one()
        .block();
  }

  @Test
  void aLetterIsOneMailHoweverOftenItIsAddedAndNoneIfRolledBack() {
    TransactionalOperator transaction = service.bean(TransactionalOperator.class);
    Mono<Long> add = outbox.add(letter("post-once", Map.of()));
    transaction
        .transactional(add.then(Mono.error(new IllegalStateException())))
        .onErrorComplete()
        .block();
    assertThat(rows("outbox post-once")).isEmpty();
    List<Long> ids =
        Flux.range(0, 8).flatMap(i -> transaction.transactional(add)).collectList().block();
    assertThat(ids).isEqualTo(Collections.nCopies(8, ids.get(0)));
    assertThat(settled(ids.get(0)).accepted()).isNotNull();
    assertThat(add.block()).isEqualTo(ids.get(0));
    assertThat(Postbox.shared().messages("post-once")).hasSize(1);
  }

  @Test
  void aNameStaysTextInHeadersAndBodies() throws Exception {
    admin.json("PUT", "/mail-templates/test", "{\"subject\": \"Job {{sender}}\"}").is(200);
    String name = "ü\r\nBcc: post-other@example.org\r\n.\r\n<b>$(id)</b>{{user}}\0";
    Mail mail = settled(outbox.add(letter("post-name", Map.of("sender", name))).block());
    Postbox.Received got = Postbox.shared().messages("post-name").get(0);
    assertThat(got.subject())
        .isEqualTo("Job ü Bcc: post-other@example.org . <b>$(id)</b>{{user}}\uFFFD")
        .isEqualTo(mail.subject());
    assertThat(got.message().getHeader("Bcc")).isNull();
    assertThat(got.text()).contains("\n.\n<b>$(id)</b>{{user}}").isEqualTo(mail.text());
    assertThat(got.html()).contains("&lt;b&gt;$(id)").doesNotContain("<b>");
  }

  @Test
  void aSecretLinkIsSentButNotKept() {
    Template shipped = templates.require("test").block().shipped();
    templates
        .save(
            shipped.with("{{keepLink}}", "{{keepLink}} {{#jobs}}{{optOutLink}}{{/jobs}}", ""),
            "test")
        .block();
    Map<String, Object> values =
        Map.of("keepLink", "hush-1", "jobs", List.of(Map.of("optOutLink", "hush-2")));
    Mail mail = settled(outbox.add(letter("post-secret", values)).block());
    assertThat(Postbox.shared().messages("post-secret").get(0).text()).startsWith("hush-1 hush-2");
    assertThat(mail.text()).isEqualTo("[private link] [private link]");
    assertThat(settled(outbox.add(letter("post no address", values)).block()).state())
        .isEqualTo(State.FAILED);
    assertThat(rows("outbox post-secret") + rows("outbox post no address"))
        .contains("keepLink")
        .doesNotContain("hush");
  }

  /**
   * On the webhook's channel, which the shared service leaves alone, and with a clock of its own.
   */
  @Test
  void aGateThatHoldsOrFailsKeepsAMailWaitingLongerEachTime() throws Exception {
    try (Relay notAWebServer = new Relay(null, false)) {
      MailSettings settings = Settings.of("webhook.url=http://127.0.0.1:" + notAWebServer.port());
      Outbox own = new Outbox(database, json, Clock.systemUTC(), settings);
      long id = own.add(letter(null, Map.of())).block();
      assertThat(postAfter(0, settings, mail -> Mono.just(mail.id() == id))).isTrue();
      assertThat(own.find(id).block().error()).isEqualTo("It is held back.");
      MailGate broken = mail -> Mono.error(new IllegalStateException("on purpose"));
      assertThat(postAfter(0, settings, broken)).isFalse();
      assertThat(postAfter(31, settings, broken)).isTrue();
      assertThat(own.find(id).block().error()).contains("not known whether");
      assertThat(postAfter(62, settings, broken)).isFalse();
      assertThat(postAfter(92, settings, mail -> own.withdraw(id).thenReturn(false))).isTrue();
      assertThat(own.find(id).block().state()).isEqualTo(State.WITHDRAWN);
      assertThat(notAWebServer.heard).isEmpty();
    }
  }

  private boolean postAfter(int seconds, MailSettings settings, MailGate gate) {
    var gates = new StaticListableBeanFactory(Map.of("gate", gate)).getBeanProvider(MailGate.class);
    Clock clock = Clock.offset(stopped, Duration.ofSeconds(seconds));
    try (Courier courier = new Courier(database, settings, templates, gates, json, clock)) {
      return courier.postOne();
    }
  }

  @Test
  void aTestMailIsListedForStaffAndItsUserAlone() {
    admin.json("PUT", "/clusters/outbox", "{\"timezone\": \"UTC\"}");
    admin.json("POST", "/mails/test", "{\"user\": \"post-own\"}").problem(422);
    admin.json("POST", "/mails/test", "{\"cluster\": \"no-outbox\", \"user\": \"u\"}").problem(404);
    String body = "{\"cluster\": \"outbox\", \"user\": \"post-own\"}";
    String id = admin.json("POST", "/mails/test", body).is(202).json().get("id").asString();
    settled(Long.parseLong(id));
    assertThat(
            admin.ids("/mails?cluster=outbox&recipient=post-own&template=test&delivery=accepted"))
        .containsExactly(id);
    assertThat(admin.ids("/mails?recipient=post-own&delivery=failed")).isEmpty();
    Api owner = admin.as("user", "post-own");
    assertThat(owner.ids("/mails")).containsExactly(id);
    assertThat(owner.get("/mails/" + id).is(200).json().get("text").asString())
        .contains("to post-own on outbox");
    Api other = admin.as("user", "post-other");
    assertThat(other.ids("/mails?recipient=post-own")).isEmpty();
    other.get("/mails/" + id).problem(404);
  }

  @Test
  void anEditIsCheckedPreviewedAuditedAndReset() {
    String path = "/mail-templates/test";
    String wrong =
        "{\"subject\": \"{{sendr}}\", \"text\": \"\\n{{#user}}\", \"html\": \"{{>other}}\"}";
    assertThat(admin.json("PUT", path, wrong).problem(422))
        .contains("Did you mean \"sender\"", "line 2", "html: A template cannot include");
    String tooLong = "{\"text\": \"" + "x".repeat(TemplateEdit.MAX_LENGTH + 1) + "\"}";
    assertThat(admin.json("PUT", path, tooLong).problem(422)).contains("longer than");
    admin.json("PUT", "/mail-templates/none", "{}").problem(404);
    String draft = "{\"html\": \"<i>{{sender}}</i>\", \"values\": {\"sender\": \"<\"}}";
    assertThat(admin.json("POST", path + "/preview", draft).is(200).json().get("html").asString())
        .isEqualTo("<i>&lt;</i>");
    JsonNode before = admin.get(path).is(200).json();
    assertThat(before.get("edited").isNull()).isTrue();
    JsonNode after = admin.json("PUT", path, "{\"text\": \"By {{sender}}\"}").is(200).json();
    assertThat(after.get("html")).isEqualTo(before.get("html"));
    assertThat(templates.render(letter("u", Map.of("sender", "me"))).block().text())
        .isEqualTo("By me");
    assertThat(
            admin.get("/audit?action=mail-templates.edit").json().at("/items/0/detail").asString())
        .isEqualTo("Changed text");
    assertThat(admin.json("DELETE", path, "").is(200).json()).isEqualTo(before);
  }

  @Test
  void everyShippedTemplatePassesAsAnEditAndFillsItsExample() {
    JsonNode all = admin.get("/mail-templates").is(200).json().get("items");
    assertThat(all.valueStream().map(each -> each.get("name").asString()))
        .isNotEmpty()
        .doesNotHaveDuplicates()
        .allSatisfy(
            name ->
                assertThat(
                        admin
                            .json("POST", "/mail-templates/" + name + "/preview", "{}")
                            .is(200)
                            .json()
                            .get("text")
                            .asString())
                    .isNotBlank()
                    .doesNotContain("{{"));
  }
}
