package org.jobverdict.console.drafts;

import static org.springframework.http.HttpMethod.POST;

import org.jobverdict.console.frame.ApiRefusal;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import reactor.core.publisher.Mono;

/** What a version changes and would do, and publishing it. */
@Controller
public class ReviewPages {
  /** A retired version is held against the active one, since that is what a rollback changes. */
  public record Review(
      Version version, String active, Difference difference, Checks checks, @Nullable String error)
      implements Page {
    @Override
    public String template() {
      return "drafts/review.jte";
    }

    /** Whether publishing this draft would undo somebody's change. */
    public boolean overtaken() {
      return version.draft() && !active.equals(version.origin());
    }

    public String heading() {
      return version.draft()
          ? "Changes to version " + version.origin()
          : version.retired()
              ? "What a rollback from version " + active + " changes"
              : "What it changed";
    }
  }

  @GetMapping("/rules/{version}/review")
  Mono<ResponseEntity<String>> show(Visit visit, @PathVariable String version) {
    return review(visit, version, null).map(visit::show);
  }

  @PostMapping("/rules/{version}/accept")
  Mono<ResponseEntity<String>> accept(Visit visit, @PathVariable String version) {
    return derive(
        visit,
        version,
        Link.to("/rule-sets/{}/tests/accept", version),
        "The tests now expect the new results. Read their changes below.");
  }

  @PostMapping("/rules/{version}/rebase")
  Mono<ResponseEntity<String>> rebase(Visit visit, @PathVariable String version) {
    return derive(
        visit,
        version,
        Link.to("/rule-sets/{}/rebase", version),
        "This new draft makes the same changes to the active version.");
  }

  /** Also rolls back. */
  @PostMapping("/rules/{version}/publish")
  Mono<ResponseEntity<String>> publish(Visit visit, @PathVariable String version) {
    boolean evaluate = !visit.field("evaluate").isEmpty();
    Link route =
        Link.to("/rule-sets/{}/publish", version)
            .with("replacing", visit.field("replacing"))
            .with("evaluate", evaluate);
    String note = "Version %s is active." + (evaluate ? "" : " Stored verdicts stay as they are.");
    return visit.orAgain(
        visit
            .api()
            .send(POST, route, null)
            .map(
                done ->
                    visit.done(
                        note.formatted(done.path("version").asString()),
                        Link.to("/rules/history"))),
        refusal -> review(visit, version, cause(refusal)));
  }

  private static Mono<ResponseEntity<String>> derive(
      Visit visit, String version, Link route, String note) {
    return visit.orAgain(
        visit
            .api()
            .send(POST, route, null)
            .map(
                draft ->
                    visit.done(
                        note, Link.to("/rules/{}/review", draft.path("version").asString()))),
        refusal -> review(visit, version, cause(refusal)));
  }

  /** The API words a conflict in terms of its own routes. */
  private static String cause(Refusal refusal) {
    return refusal instanceof ApiRefusal answer && answer.problem().has("active")
        ? "Nothing was published, because version %s has become active in the meantime."
            .formatted(answer.problem().path("active").asString())
        : String.valueOf(refusal.getMessage());
  }

  private static Mono<Review> review(Visit visit, String number, @Nullable String error) {
    return Mono.zip(Version.read(visit, number), Version.read(visit, "active"))
        .flatMap(
            both -> {
              Version version = both.getT1();
              String active = both.getT2().version();
              return Mono.zip(
                  Difference.between(visit, version.retired() ? active : null, version.version()),
                  Checks.of(visit, version, true),
                  (difference, checks) -> new Review(version, active, difference, checks, error));
            });
  }
}
