package org.jobverdict.service.effects;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jobverdict.rules.verdict.Csv;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.effects.Effect.Freed;
import org.jobverdict.service.effects.Effect.Side;
import org.jobverdict.service.effects.Effects.Question;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}/effects")
@Tag(name = "Effects")
class EffectRoutes {
  private static final int DEFAULT_DAYS = 28;
  private static final int MAX_DAYS = 366;
  private static final String SUMMARY = "policy days " + Period.PARAMETERS;
  private static final String LIST = "user " + SUMMARY + " " + Listing.PARAMETERS;
  private static final List<String> COLUMNS = columns();
  private static final String METHOD =
      "Before and after are the user's finished jobs that were submitted in the %d days before and after the first contact."
          + " There is no control group, and users are contacted at their worst, so some gain is to be expected anyway."
          + " Freed hours are each cancelled job's cores and GPUs times what was left of its time limit:"
          + " an upper bound, since it might have ended sooner.";

  private final Effects effects;
  private final Clusters clusters;
  private final JsonMapper json;
  private final Clock clock;

  /** {@code complete} is whether the days after the contact are over. */
  record EffectView(
      String user,
      String kind,
      @Nullable String policy,
      @Nullable String consultation,
      Instant time,
      long mailsSent,
      @JsonUnwrapped Freed freed,
      Side before,
      Side after,
      @Nullable Double changePoints,
      boolean complete,
      String method) {}

  record EffectSummary(String method, List<Summary> summaries) {}

  EffectRoutes(Effects effects, Clusters clusters, JsonMapper json, Clock clock) {
    this.effects = effects;
    this.clusters = clusters;
    this.json = json;
    this.clock = clock;
  }

  @GetMapping
  @Allow({Role.SUPPORT, Role.PORTAL, Role.USER})
  @Operation(
      summary =
          "Each user's efficiency before and after a policy's first mail, the first digest, and each consultation")
  @Parameters(LIST)
  @Answers(EffectView.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(
      @PathVariable String cluster, Caller caller, ServerHttpRequest request) {
    Query query = Query.of(request, LIST);
    String user = Objects.requireNonNullElse(query.text("user"), caller.sqlParameter());
    if (caller.user() != null && !user.equals(caller.user())) {
      throw Refusal.notFound("There are no effects of such a user that you may see.");
    }
    Listing<EffectView> listing =
        new Listing<>(
            json::writeValueAsString,
            String.join(",", COLUMNS),
            view -> Csv.line(cells(json.valueToTree(view)).toList()));
    return question(cluster, user, query)
        .flatMap(
            question ->
                effects
                    .unmeasured(question)
                    .flatMap(
                        all -> listing.answer(request, query, all, bare -> view(question, bare))));
  }

  @GetMapping("/summary")
  @Allow({Role.SUPPORT, Role.PORTAL})
  @Operation(summary = "The same, added up for each policy, for digests and for consultations")
  @Parameters(SUMMARY)
  Mono<EffectSummary> summary(@PathVariable String cluster, ServerHttpRequest request) {
    return question(cluster, "", Query.of(request, SUMMARY))
        .flatMap(
            question ->
                effects
                    .unmeasured(question)
                    .flatMapIterable(all -> all)
                    .concatMap(bare -> effects.measure(question, bare))
                    .collectList()
                    .publishOn(Schedulers.parallel())
                    .map(all -> new EffectSummary(method(question), Summary.of(all))));
  }

  private Mono<Question> question(String cluster, String user, Query query) {
    String policy = query.textOrEmpty("policy");
    Duration span = Duration.ofDays(query.whole("days", DEFAULT_DAYS, 1, MAX_DAYS));
    return clusters
        .require(cluster)
        .map(found -> new Question(cluster, user, policy, Period.of(query, found.zone()), span));
  }

  private Mono<EffectView> view(Question question, Effect bare) {
    return effects
        .measure(question, bare)
        .map(
            effect ->
                new EffectView(
                    effect.user(),
                    effect.kind(),
                    effect.policy(),
                    effect.consultation(),
                    effect.time(),
                    effect.mailsSent(),
                    effect.freed(),
                    Side.of(effect.before()),
                    Side.of(effect.after()),
                    effect.changePoints(),
                    effect.time().plus(question.span()).isBefore(clock.instant()),
                    method(question)));
  }

  private static String method(Question question) {
    return METHOD.formatted(question.span().toDays());
  }

  /** In CSV each figure of a side has a column of its own, such as before.jobs. */
  private static List<String> columns() {
    return RecordListings.columns(EffectView.class).stream()
        .flatMap(
            name ->
                List.of("before", "after").contains(name)
                    ? RecordListings.columns(Side.class).stream().map(figure -> name + "." + figure)
                    : Stream.of(name))
        .toList();
  }

  private static Stream<Object> cells(JsonNode view) {
    return COLUMNS.stream()
        .map(name -> view.at("/" + name.replace('.', '/')))
        .map(
            value ->
                value.isNumber() ? value.numberValue() : value.isNull() ? "" : value.asString());
  }
}
