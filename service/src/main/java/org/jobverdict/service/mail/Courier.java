package org.jobverdict.service.mail;

import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.MustacheException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.mail.Tries.Prepared;
import org.jobverdict.service.mail.Tries.Try;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import tools.jackson.databind.json.JsonMapper;

/**
 * Works off the outbox, blocking a thread of the scheduler. A mail counts as accepted only after
 * the server has said so, and so a crash may repeat one, but never lose one.
 */
@Component
final class Courier implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
  private static final Duration GATE_PATIENCE = Duration.ofMinutes(1);

  private final Tries tries;
  private final Addresses addresses;
  private final Templates templates;
  private final List<MailGate> gates;
  private final JsonMapper json;
  private final Clock clock;
  private final @Nullable Smtp smtp;
  private final @Nullable Webhook webhook;
  private final Set<String> failingChannels = ConcurrentHashMap.newKeySet();

  Courier(
      DatabaseClient database,
      MailSettings settings,
      Templates templates,
      ObjectProvider<MailGate> gates,
      JsonMapper json,
      Clock clock) {
    this.templates = templates;
    this.gates = gates.orderedStream().toList();
    this.json = json;
    this.clock = clock;
    tries = new Tries(database, clock, settings);
    addresses = new Addresses(database, settings);
    smtp = settings.smtp() == null ? null : new Smtp(settings);
    webhook = settings.webhook() == null ? null : new Webhook(settings.webhook(), json);
  }

  /** Whether there was one. Without a server, mail waits for an instance that has one. */
  boolean mailOne() {
    tries.expire().block();
    return smtp != null && tryOne(Outbox.SMTP);
  }

  boolean postOne() {
    return webhook != null && tryOne(Outbox.WEBHOOK);
  }

  private boolean tryOne(String channel) {
    Try attempt = tries.next(channel).block();
    if (attempt == null) {
      return false;
    }
    try {
      deliver(channel, attempt);
    } catch (Undelivered why) {
      if (why.isForGood()) {
        LOG.warn("Mail {} has failed: {}", attempt.mail().id(), why.getMessage());
      } else if (failingChannels.add(channel)) {
        LOG.warn("Mail waits: {}", why.getMessage());
      }
      tries.undelivered(attempt, why).block();
    }
    return true;
  }

  private void deliver(String channel, Try attempt) {
    Mail mail = attempt.mail();
    boolean posted = channel.equals(Outbox.WEBHOOK);
    List<String> to = posted ? List.of(channel) : addresses.of(mail.cluster(), mail.user());
    Map<String, Object> values = json.readValue(attempt.content(), Templates.VALUES);
    Rendered kept;
    Rendered sent;
    try {
      Templates.Current template = requireNonNull(templates.require(mail.template()).block());
      kept = template.fill(values);
      sent = template.fill(json.readValue(attempt.secretContent(), Templates.VALUES));
    } catch (Refusal | MustacheException e) {
      throw Undelivered.forGood("It cannot be written: " + e.getMessage());
    }
    if (isHeld(mail)) {
      tries.held(attempt).block();
      return;
    }
    if (!Boolean.TRUE.equals(
        tries.prepare(attempt, new Prepared(String.join(", ", to), kept)).block())) {
      return;
    }
    Smtp.Receipt receipt = new Smtp.Receipt(to, null);
    if (posted) {
      requireNonNull(webhook).send(attempt.messageId(), mail, kept, values);
    } else {
      receipt = requireNonNull(smtp).send(attempt.messageId(), clock.instant(), to, sent);
    }
    tries.accepted(attempt, String.join(", ", receipt.addresses()), receipt.complaint()).block();
    if (failingChannels.remove(channel)) {
      LOG.info("Mail goes out again by {}.", channel);
    }
  }

  private boolean isHeld(Mail mail) {
    return Boolean.TRUE.equals(
        Flux.fromIterable(gates)
            .concatMap(gate -> gate.holds(mail))
            .hasElement(true)
            .timeout(GATE_PATIENCE)
            .onErrorMap(
                failure -> !Outages.isOutage(failure),
                failure -> {
                  LOG.error("A gate of mail {} failed", mail.id(), failure);
                  return Undelivered.forNow("It is not known whether it may be sent; see the log.");
                })
            .block());
  }

  @Override
  public void close() {
    if (webhook != null) {
      webhook.close();
    }
  }
}
