package org.jobverdict.service.mail;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Names;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/mails")
@Tag(name = "Mail")
class MailRoutes {
  private static final String LIST = "cluster recipient template delivery " + Listing.PARAMETERS;
  private static final Duration TEST_PATIENCE = Duration.ofMinutes(10);

  private final Outbox outbox;
  private final Clusters clusters;
  private final AuditLog audit;
  private final Clock clock;
  private final Listing<MailView> listing;

  /** With its id as text. */
  record MailView(
      String id,
      String template,
      String cluster,
      @Nullable String user,
      @Nullable String policy,
      Mail.State state,
      Instant queued,
      @Nullable Instant accepted,
      @Nullable String address,
      @Nullable String subject,
      @Nullable String text,
      @Nullable String error) {}

  record TestRecipient(@Nullable String cluster, @Nullable String user) {}

  MailRoutes(Outbox outbox, Clusters clusters, AuditLog audit, Clock clock, JsonMapper json) {
    this.outbox = outbox;
    this.clusters = clusters;
    this.audit = audit;
    this.clock = clock;
    listing = RecordListings.of(json, MailView.class);
  }

  @GetMapping
  @Allow({Role.SUPPORT, Role.PORTAL, Role.USER})
  @Operation(summary = "Mails, newest first and without their text; for a user, their own")
  @Parameters(LIST)
  @Answers(MailView.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(Caller caller, ServerHttpRequest request) {
    Query query = Query.of(request, LIST);
    String cluster = query.textOrEmpty("cluster");
    String user = query.textOrEmpty("recipient");
    String template = query.textOrEmpty("template");
    String state = query.choiceOrEmpty("delivery", "waiting", "accepted", "failed", "withdrawn");
    NewestFirst.Rows<MailView> rows =
        (id, limit) ->
            outbox
                .below(id, limit, caller.sqlParameter(), cluster, user, template, state)
                .map(MailRoutes::view);
    return listing.answer(request, query, new NewestFirst<>(MailView::id, rows));
  }

  @GetMapping("/{id}")
  @Allow({Role.SUPPORT, Role.PORTAL, Role.USER})
  @Operation(summary = "One mail, with its text")
  Mono<MailView> get(@PathVariable String id, Caller caller) {
    return outbox
        .find(NewestFirst.parse(id))
        .filter(mail -> caller.user() == null || caller.user().equals(mail.user()))
        .map(MailRoutes::view)
        .switchIfEmpty(
            Mono.error(
                () -> Refusal.notFound("There is no mail " + BadRecordException.quote(id) + ".")));
  }

  @PostMapping("/test")
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Operation(summary = "Queues a test mail to a user, or to the administrators and the webhook")
  Mono<MailView> test(@RequestBody(required = false) @Nullable TestRecipient body, Caller caller) {
    String cluster = body == null ? null : body.cluster();
    String user = body == null ? null : body.user();
    if (user != null && (cluster == null || !user.matches("\\P{Cc}{1," + Names.MAX_LENGTH + "}"))) {
      throw Refusal.unprocessable("Give a user's name with its cluster, or neither.");
    }
    if (user == null ? !outbox.reachesAdmins() : !outbox.configured()) {
      throw Refusal.conflict(
          "There is nowhere to send it; set jobverdict.mail.smtp"
              + (user == null ? " and admins, or webhook." : "."));
    }
    Letter letter =
        new Letter(
            "test " + UUID.randomUUID(),
            MailSetup.TEST,
            requireNonNullElse(cluster, ""),
            user,
            null,
            Map.of("sender", caller.name()),
            clock.instant().plus(TEST_PATIENCE));
    String detail = "To " + (user == null ? "the administrators" : user + " on " + cluster);
    Mono<Long> add =
        audit.recording(
            caller.name(),
            outbox.add(letter),
            id -> new AuditLog.Change("mails.test", id.toString(), detail));
    return (cluster == null ? add : clusters.require(cluster).then(add))
        .flatMap(outbox::find)
        .map(MailRoutes::view);
  }

  private static MailView view(Mail mail) {
    return new MailView(
        Long.toString(mail.id()),
        mail.template(),
        mail.cluster(),
        mail.user(),
        mail.policy(),
        mail.state(),
        mail.queued(),
        mail.accepted(),
        mail.address(),
        mail.subject(),
        mail.text(),
        mail.error());
  }
}
