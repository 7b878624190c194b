package org.jobverdict.service.actions;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.stream.Stream;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}")
@Tag(name = "Actions")
class ActionRoutes {
  private static final String LIST = "job user policy kind rehearsal " + Listing.PARAMETERS;

  private final Actions actions;
  private final Keeping keeping;
  private final StoredRuns runs;
  private final Clusters clusters;
  private final Listing<Action> listing;

  ActionRoutes(
      Actions actions, Keeping keeping, StoredRuns runs, Clusters clusters, JsonMapper json) {
    this.actions = actions;
    this.keeping = keeping;
    this.runs = runs;
    this.clusters = clusters;
    this.listing = RecordListings.of(json, Action.class);
  }

  @GetMapping("/actions")
  @Allow({Role.SUPPORT, Role.PORTAL, Role.USER})
  @Operation(summary = "What policies did, rehearsed and refused, newest first")
  @Parameters(LIST)
  @Answers(Action.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(
      @PathVariable String cluster, Caller caller, ServerHttpRequest request) {
    Query query = Query.of(request, LIST);
    Actions.Filter filter =
        new Actions.Filter(
            query.textOrEmpty("job"),
            query.textOrEmpty("user"),
            query.textOrEmpty("policy"),
            query.choiceOrEmpty(
                "kind",
                Stream.of(Action.Kind.values()).map(Action.Kind::word).toArray(String[]::new)),
            query.choiceOrEmpty("rehearsal", "true", "false"));
    NewestFirst<Action> source =
        new NewestFirst<>(
            action -> Long.toString(action.id()),
            (id, limit) -> actions.below(caller, cluster, filter, id, limit));
    return clusters.require(cluster).then(listing.answer(request, query, source));
  }

  @GetMapping("/jobs/{id}/keep")
  @Allow({Role.SUPPORT, Role.USER})
  @Operation(summary = "Whether the caller can keep the job now")
  Mono<Keeping.Prospect> mayKeep(
      @PathVariable String cluster, @PathVariable String id, Caller caller) {
    return runs.require(caller, cluster, id, null)
        .flatMap(run -> keeping.prospect(run.job(), caller));
  }

  @PostMapping("/jobs/{id}/keep")
  @Allow({Role.SUPPORT, Role.USER})
  @Operation(summary = "Keeps a warned job from being cancelled")
  Mono<Action> keep(@PathVariable String cluster, @PathVariable String id, Caller caller) {
    return runs.require(caller, cluster, id, null).flatMap(run -> keeping.keep(run.job(), caller));
  }
}
