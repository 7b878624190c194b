package org.jobverdict.console.settings;

import static org.springframework.http.HttpMethod.POST;
import static org.springframework.http.HttpMethod.PUT;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** All policies, and what holds them back: the switch, and each cluster's breaker. */
@Controller
public class PolicyListPages {
  private static final Link HERE = Link.to("/settings/policies");

  /** The switch that stops all actions. */
  public record Switch(boolean stopped, @Nullable Instant changed, @Nullable String changedBy) {}

  /** While it is open, nothing is done on its cluster. */
  public record Breaker(
      boolean open,
      @Nullable Instant opened,
      @Nullable String cause,
      @Nullable Integer toleratedPercent) {}

  /** The breakers are by cluster. */
  public record Policies(
      List<Policy> policies,
      Switch position,
      List<Map.Entry<String, Breaker>> breakers,
      @Nullable String error)
      implements Page {
    @Override
    public String template() {
      return "settings/policies.jte";
    }
  }

  @GetMapping("/settings")
  ResponseEntity<String> first(Visit visit) {
    return visit.redirect(HERE);
  }

  @GetMapping("/settings/policies")
  Mono<ResponseEntity<String>> list(Visit visit) {
    return page(visit, null).map(visit::show);
  }

  @PostMapping("/settings/switch")
  Mono<ResponseEntity<String>> set(Visit visit) {
    boolean stopped = !visit.field("stopped").equals("false");
    return visit
        .api()
        .send(PUT, Link.to("/action-switch"), Map.of("stopped", stopped))
        .map(
            done ->
                visit.done(
                    stopped
                        ? "Everything is stopped."
                        : "Resumed. Jobs are warned anew before any is cancelled.",
                    HERE));
  }

  @PostMapping("/settings/breaker")
  Mono<ResponseEntity<String>> close(Visit visit) {
    String cluster = visit.field("cluster");
    String tolerated = visit.field("tolerated").strip();
    Map<String, Object> body =
        tolerated.isEmpty() ? Map.of() : Map.of("toleratedPercent", PolicyForm.whole(tolerated));
    return visit.orAgain(
        visit
            .api()
            .send(POST, Link.to("/clusters/{}/breaker/close", cluster), body)
            .map(done -> visit.done("Closed the breaker of " + cluster + ".", HERE)),
        refusal -> page(visit, refusal.getMessage()));
  }

  private static Mono<Policies> page(Visit visit, @Nullable String error) {
    return Mono.zip(
            visit.api().all(Link.to("/policies"), Policy.class).collectList(),
            visit.api().get(Link.to("/action-switch"), Switch.class),
            Flux.fromIterable(visit.clusters())
                .concatMap(
                    cluster ->
                        visit
                            .api()
                            .get(Link.to("/clusters/{}/breaker", cluster.name()), Breaker.class)
                            .map(breaker -> Map.entry(cluster.name(), breaker)))
                .collectList())
        .map(all -> new Policies(all.getT1(), all.getT2(), all.getT3(), error));
  }
}
