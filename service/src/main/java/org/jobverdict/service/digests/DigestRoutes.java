package org.jobverdict.service.digests;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.mail.Templates;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}/digests")
@Tag(name = "Digests")
class DigestRoutes {
  private static final String PREVIEW = "at user " + Listing.PARAMETERS;

  private final Clusters clusters;
  private final Drafting drafts;
  private final Rounds rounds;
  private final DigestHolds holds;
  private final DigestSettings settings;
  private final Clock clock;
  private final Templates templates;
  private final Listing<MailPreview> listing;

  record MailPreview(@JsonUnwrapped Draft draft, String subject, String text) {}

  DigestRoutes(
      Clusters clusters,
      Drafting drafts,
      Rounds rounds,
      DigestHolds holds,
      DigestSettings settings,
      Clock clock,
      Templates templates,
      JsonMapper json) {
    this.clusters = clusters;
    this.drafts = drafts;
    this.rounds = rounds;
    this.holds = holds;
    this.settings = settings;
    this.clock = clock;
    this.templates = templates;
    this.listing = RecordListings.of(json, MailPreview.class);
  }

  @GetMapping("/weekly")
  @Allow(Role.SUPPORT)
  @Operation(
      summary =
          "The digests and the report of waste that the last whole week calls for; mails nobody")
  @Parameters(PREVIEW)
  @Answers(MailPreview.class)
  Mono<ResponseEntity<Flux<byte[]>>> weekly(
      @PathVariable String cluster, ServerHttpRequest request) {
    return preview(
        cluster, request, (found, at) -> drafts.ofWeek(cluster, settings.week(at), settings));
  }

  @GetMapping("/monthly")
  @Allow(Role.SUPPORT)
  @Operation(summary = "The mails of statistics that the last whole month calls for; mails nobody")
  @Parameters(PREVIEW)
  @Answers(MailPreview.class)
  Mono<ResponseEntity<Flux<byte[]>>> monthly(
      @PathVariable String cluster, ServerHttpRequest request) {
    return preview(
        cluster,
        request,
        (found, at) -> drafts.ofMonth(found, settings.month(at, found.zone()), settings));
  }

  private Mono<ResponseEntity<Flux<byte[]>>> preview(
      String cluster,
      ServerHttpRequest request,
      BiFunction<Cluster, Instant, Mono<List<Draft>>> period) {
    Query query = Query.of(request, PREVIEW);
    List<String> users = query.all("user");
    return clusters
        .require(cluster)
        .flatMap(
            found -> {
              Instant at =
                  Objects.requireNonNullElse(
                      Period.time(query, "at", found.zone()), clock.instant());
              return holds
                  .on(cluster, at)
                  .defaultIfEmpty("")
                  .zipWhen(
                      held -> period.apply(found, at),
                      (held, all) ->
                          all.stream()
                              .filter(
                                  draft ->
                                      users.isEmpty()
                                          || (draft.user() != null && users.contains(draft.user())))
                              .map(
                                  draft ->
                                      draft
                                          .unless(!held.isEmpty(), held)
                                          .unless(
                                              !settings.covers(cluster)
                                                  || !rounds.isOn(draft.template(), settings),
                                              "switched-off"))
                              .toList());
            })
        .flatMap(all -> listing.answer(request, query, all, this::worded));
  }

  private Mono<MailPreview> worded(Draft draft) {
    return templates
        .render(rounds.sample(draft))
        .map(mail -> new MailPreview(draft, mail.subject(), mail.text()));
  }
}
