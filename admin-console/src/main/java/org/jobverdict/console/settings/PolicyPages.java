package org.jobverdict.console.settings;

import static org.springframework.http.HttpMethod.DELETE;
import static org.springframework.http.HttpMethod.POST;
import static org.springframework.http.HttpMethod.PUT;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.settings.PolicyPage.Action;
import org.jobverdict.console.settings.PolicyPage.Revision;
import org.jobverdict.console.settings.PolicyPage.Stored;
import org.jobverdict.console.settings.PolicyPage.Trial;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import reactor.core.publisher.Mono;

/** Writing, trying and arming one policy. */
@Controller
class PolicyPages {
  private static final int LISTED = 20;

  record Problems(Map<String, String> problems) {}

  /** Not under /settings/policies, where any word may be an id. */
  @GetMapping("/settings/new-policy")
  Mono<ResponseEntity<String>> blank(Visit visit) {
    return fresh(visit, PolicyForm.blank(), null).map(visit::show);
  }

  @PostMapping("/settings/new-policy")
  Mono<ResponseEntity<String>> create(Visit visit) {
    PolicyForm form = new PolicyForm(visit.form());
    return visit.orAgain(
        visit
            .api()
            .send(POST, Link.to("/policies"), form.body(), Policy.class)
            .map(
                made ->
                    visit.done(
                        "Created. It mails nobody and cancels nothing until you arm it.",
                        made.page(""))),
        refusal -> fresh(visit, form, refusal.getMessage()));
  }

  @GetMapping("/settings/policies/{id}")
  Mono<ResponseEntity<String>> show(Visit visit, @PathVariable String id) {
    return page(visit, id, null, null, null).map(visit::show);
  }

  /** Every form posts to the page's own address, so that its links hold when it is shown again. */
  @PostMapping("/settings/policies/{id}")
  Mono<ResponseEntity<String>> change(Visit visit, @PathVariable String id) {
    PolicyForm form = new PolicyForm(visit.form());
    Mono<ResponseEntity<String>> change =
        switch (visit.field("do")) {
          case "arm" ->
              visit
                  .api()
                  .send(
                      POST,
                      route(id, "/arm"),
                      Map.of("version", PolicyForm.whole(form.text("version"))),
                      Policy.class)
                  .map(
                      armed ->
                          visit.done(
                              "Armed. From now on it acts on running jobs.", armed.page("")));
          case "disarm" ->
              visit
                  .api()
                  .send(POST, route(id, "/disarm"), null, Policy.class)
                  .map(disarmed -> visit.done("Disarmed. It only rehearses.", disarmed.page("")));
          case "delete" ->
              visit
                  .api()
                  .send(DELETE, route(id, ""), null)
                  .map(
                      gone ->
                          visit.done(
                              "Deleted the policy " + id + ".", Link.to("/settings/policies")));
          case "try" -> attempt(visit, id, form);
          default -> save(visit, id, form);
        };
    PolicyForm typed = visit.form().containsKey("window") ? form : null;
    return visit.orAgain(change, refusal -> page(visit, id, typed, null, refusal.getMessage()));
  }

  private static Mono<ResponseEntity<String>> save(Visit visit, String id, PolicyForm form) {
    return visit
        .api()
        .get(route(id, ""), Policy.class)
        .zipWhen(
            before -> visit.api().send(PUT, route(id, ""), form.body(), Policy.class),
            (before, after) ->
                visit.done(
                    before.armed() && !after.armed()
                        ? "Saved, and disarmed: these terms are not the ones that were armed."
                        : "Saved.",
                    after.page("")));
  }

  private static Mono<ResponseEntity<String>> attempt(Visit visit, String id, PolicyForm form) {
    Link trial = route(id, "/trial").with("from", form.text("from")).with("to", form.text("to"));
    return visit
        .api()
        .send(POST, trial, form.body(), Trial.class)
        .flatMap(result -> page(visit, id, form, result, null))
        .map(visit::show);
  }

  private static Mono<PolicyPage> fresh(Visit visit, PolicyForm form, @Nullable String error) {
    return problems(visit).map(problems -> new PolicyPage(null, form, problems, null, error));
  }

  private static Mono<PolicyPage> page(
      Visit visit,
      String id,
      @Nullable PolicyForm typed,
      @Nullable Trial trial,
      @Nullable String error) {
    return Mono.zip(
        visit.api().get(route(id, ""), Policy.class).flatMap(policy -> stored(visit, policy)),
        problems(visit),
        (stored, problems) ->
            new PolicyPage(
                stored,
                typed == null ? PolicyForm.of(stored.policy()) : typed,
                problems,
                trial,
                error));
  }

  private static Mono<Stored> stored(Visit visit, Policy policy) {
    String cluster =
        Optional.of(visit.query("cluster"))
            .filter(name -> !name.isEmpty())
            .or(
                () ->
                    visit.clusters().stream()
                        .map(Visit.Cluster::name)
                        .filter(
                            name -> policy.clusters().isEmpty() || policy.clusters().contains(name))
                        .findFirst())
            .orElse("");
    Link actions =
        visit
            .passing(Link.to("/clusters/{}/actions", cluster), "kind", "rehearsal", "cursor")
            .with("policy", policy.id())
            .with("limit", LISTED);
    return Mono.zip(
        visit.api().list(route(policy.id(), "/history").with("limit", LISTED), Revision.class),
        cluster.isEmpty()
            ? Mono.just(new Items<Action>(List.of(), null))
            : visit.api().list(actions, Action.class),
        (revisions, listed) -> new Stored(policy, revisions.items(), cluster, listed));
  }

  private static Mono<Map<String, String>> problems(Visit visit) {
    return visit
        .api()
        .get(Link.to("/rule-sets/active/vocabulary"), Problems.class)
        .map(Problems::problems);
  }

  private static Link route(String id, String rest) {
    return Link.to("/policies/{}" + rest, id);
  }
}
