package org.jobverdict.console.drafts;

import static org.springframework.http.HttpMethod.POST;

import java.time.Instant;
import java.util.List;
import org.jobverdict.console.frame.ApiRefusal;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import reactor.core.publisher.Mono;

/** All versions, the difference between any two, and judging stored jobs again. */
@Controller
public class HistoryPages {
  private static final Link HERE = Link.to("/rules/history");
  private static final int PAGE_SIZE = 30;

  /** A run that judges stored jobs again; its state is running, done, failed or stopped. */
  public record Evaluation(
      String id,
      @Nullable String cluster,
      String state,
      long done,
      long total,
      Instant created,
      @Nullable String failure) {
    public boolean running() {
      return state.equals("running");
    }

    /** A rollback can start one beside its publication's, so a running one comes first. */
    static @Nullable Evaluation shown(List<Evaluation> newestFirst) {
      return newestFirst.stream()
          .filter(Evaluation::running)
          .findFirst()
          .orElse(newestFirst.isEmpty() ? null : newestFirst.get(0));
    }
  }

  /** Both are null until a comparison is asked for. */
  public record Comparison(@Nullable Difference difference, @Nullable String error) {}

  /** {@code evaluation} is null if there never was one. */
  public record History(
      Items<Version> versions,
      String active,
      Comparison comparison,
      @Nullable Evaluation evaluation)
      implements Page {
    @Override
    public String template() {
      return "drafts/history.jte";
    }
  }

  @GetMapping("/rules/history")
  Mono<ResponseEntity<String>> history(Visit visit) {
    return Mono.zip(
            visit
                .api()
                .list(
                    visit.passing(Link.to("/rule-sets"), "cursor").with("limit", PAGE_SIZE),
                    Version.class),
            Version.read(visit, "active"),
            comparison(visit),
            visit.api().list(Link.to("/evaluations").with("limit", PAGE_SIZE), Evaluation.class))
        .map(
            all ->
                new History(
                    all.getT1(),
                    all.getT2().version(),
                    all.getT3(),
                    Evaluation.shown(all.getT4().items())))
        .map(visit::show);
  }

  @PostMapping("/rules/history/evaluations")
  Mono<ResponseEntity<String>> judgeAgain(Visit visit) {
    return visit
        .api()
        .send(POST, Link.to("/evaluations"), null)
        .map(started -> visit.done("Judging the stored jobs again has begun.", HERE));
  }

  @PostMapping("/rules/history/evaluations/{id}/stop")
  Mono<ResponseEntity<String>> stop(Visit visit, @PathVariable String id) {
    return visit
        .api()
        .send(POST, Link.to("/evaluations/{}/stop", id), null)
        .map(stopped -> visit.done("Stopped. The verdicts given so far stay.", HERE));
  }

  private static Mono<Comparison> comparison(Visit visit) {
    String from = visit.query("from");
    String to = visit.query("to");
    if (from.isEmpty() || to.isEmpty()) {
      return Mono.just(new Comparison(null, from.equals(to) ? null : "Name two versions."));
    }
    return Difference.between(visit, from, to)
        .map(difference -> new Comparison(difference, null))
        .onErrorResume(
            ApiRefusal.class, refusal -> Mono.just(new Comparison(null, refusal.getMessage())));
  }
}
