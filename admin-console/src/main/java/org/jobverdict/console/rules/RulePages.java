package org.jobverdict.console.rules;

import static org.jobverdict.rules.syntax.Rule.NAME_COMPLAINT;
import static org.jobverdict.rules.syntax.Rule.soundName;

import java.util.List;
import java.util.Map;
import org.jobverdict.console.drafts.Version;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The rules of a version, and their forms. Every change makes a draft, and leads to its review. */
@Controller
class RulePages {
  private static final List<String> KINDS = List.of("indicator", "tag", "conclusion", "excuse");
  private static final String RULE = "/rules/{version}/rule/{name}";
  private static final String NEW = "/rules/{version}/new";

  @GetMapping("/rules")
  Mono<ResponseEntity<String>> active(Visit visit) {
    return list(visit, "active");
  }

  @GetMapping("/rules/{version}")
  Mono<ResponseEntity<String>> list(Visit visit, @PathVariable String version) {
    String period = visit.query("days").isEmpty() ? "30" : visit.query("days");
    int days =
        Integer.parseInt(
            Query.oneOf("days", period, RulesPage.PERIODS.stream().map(String::valueOf).toList()));
    return Version.read(visit, version)
        .zipWith(
            visit.api().list(Link.to("/rule-sets").with("limit", 1), Version.class),
            (shown, newest) -> Map.entry(shown, newest.items().get(0)))
        .flatMap(
            both ->
                rules(visit, both.getKey())
                    .map(rules -> new RulesPage(both.getKey(), both.getValue(), rules, days, null))
                    .onErrorResume(
                        RulePages::unprocessable,
                        fault ->
                            Mono.just(
                                new RulesPage(
                                    both.getKey(),
                                    both.getValue(),
                                    List.of(),
                                    days,
                                    fault.getMessage()))))
        .map(visit::show);
  }

  @GetMapping(RULE)
  Mono<ResponseEntity<String>> rule(
      Visit visit, @PathVariable String version, @PathVariable String name) {
    return stored(visit, version, name).map(visit::show);
  }

  @GetMapping(NEW)
  Mono<ResponseEntity<String>> newRule(Visit visit, @PathVariable String version) {
    return fresh(visit, version).map(visit::show);
  }

  @PostMapping(RULE)
  Mono<ResponseEntity<String>> change(
      Visit visit, @PathVariable String version, @PathVariable String name) {
    return stored(visit, version, name).flatMap(page -> save(visit, page));
  }

  @PostMapping(NEW)
  Mono<ResponseEntity<String>> add(Visit visit, @PathVariable String version) {
    return fresh(visit, version).flatMap(page -> save(visit, page));
  }

  @PostMapping(path = RULE, params = "preview")
  Mono<ResponseEntity<Preview>> previewChange(
      Visit visit, @PathVariable String version, @PathVariable String name) {
    return stored(visit, version, name).flatMap(page -> preview(visit, page));
  }

  @PostMapping(path = NEW, params = "preview")
  Mono<ResponseEntity<Preview>> previewNew(Visit visit, @PathVariable String version) {
    return fresh(visit, version).flatMap(page -> preview(visit, page));
  }

  @PostMapping(RULE + "/delete")
  Mono<ResponseEntity<String>> delete(
      Visit visit, @PathVariable String version, @PathVariable String name) {
    return visit.orAgain(
        visit
            .api()
            .send(HttpMethod.DELETE, Link.to("/rule-sets/{}/rules/{}", version, name), null)
            .map(draft -> review(visit, draft)),
        refusal -> stored(visit, version, name).map(page -> page.refused(refusal)));
  }

  /** The DRL that a form would give, or why it gives none. The other is empty. */
  record Preview(String drl, String error) {}

  private static Mono<ResponseEntity<Preview>> preview(Visit visit, FormPage shown) {
    FormPage typed = shown.typed(new Fields(visit.form()));
    FormPage page =
        typed.name().isEmpty() ? typed.typed(typed.fields().with("name", "unnamed")) : typed;
    return Mono.defer(
            () ->
                visit
                    .api()
                    .send(
                        HttpMethod.POST,
                        Link.to(
                            "/rule-sets/{}/rules/{}/preview",
                            page.version().version(),
                            checkedName(page)),
                        page.body()))
        .map(answer -> new Preview(answer.path("drl").asString(), ""))
        .onErrorResume(
            Refusal.class, refusal -> Mono.just(new Preview("", FormPage.complaint(refusal))))
        .map(ResponseEntity::ok);
  }

  private static Mono<ResponseEntity<String>> save(Visit visit, FormPage shown) {
    FormPage page = shown.typed(new Fields(visit.form()));
    return visit.orAgain(
        Mono.defer(() -> draft(visit, page)).map(draft -> review(visit, draft)),
        refusal -> Mono.just(page.refused(refusal)));
  }

  private static Mono<JsonNode> draft(Visit visit, FormPage page) {
    String name = checkedName(page);
    ObjectNode body = page.body();
    if (!page.fresh() && body.path("form").isEmpty()) {
      throw Refusal.unprocessable("Nothing was changed, so there is no draft.");
    }
    String message = page.fields().get("message").strip();
    body.put("message", message.isEmpty() ? (page.fresh() ? "Add " : "Change ") + name : message);
    return visit
        .api()
        .send(
            page.fresh() ? HttpMethod.PUT : HttpMethod.PATCH,
            Link.to("/rule-sets/{}/rules/{}", page.version().version(), name),
            body);
  }

  /** A new name must fit into a path, and must not replace a rule, as the API's PUT would. */
  private static String checkedName(FormPage page) {
    String name = page.name();
    if (page.fresh() && !soundName(name)) {
      throw Refusal.unprocessable("name: " + NAME_COMPLAINT);
    }
    if (page.fresh() && page.rules().stream().anyMatch(rule -> rule.name().equals(name))) {
      throw Refusal.conflict(
          "name: " + BadRecordException.quote(name) + " is taken by another rule.");
    }
    return name;
  }

  private static ResponseEntity<String> review(Visit visit, JsonNode draft) {
    String version = draft.path("version").asString();
    return visit.done(
        "Saved as draft " + version + ". It judges no job until it is published.",
        Link.to("/rules/{}/review", version));
  }

  private static Mono<FormPage> stored(Visit visit, String version, String name) {
    return Version.read(visit, version)
        .zipWhen(
            found -> rules(visit, found),
            (found, rules) -> {
              Rule rule = named(rules, name);
              return new FormPage(found, rules, rule.kind(), rule, false, Fields.of(rule), null);
            });
  }

  private static Mono<FormPage> fresh(Visit visit, String version) {
    String overrides = visit.query("overrides");
    return Version.read(visit, version)
        .zipWhen(
            found -> rules(visit, found),
            (found, rules) -> {
              if (overrides.isEmpty()) {
                String kind = Query.oneOf("kind", visit.query("kind"), KINDS);
                Fields blank =
                    Fields.blank()
                        .with("kind", visit.query("as").equals("advice") ? "advice" : "problem");
                return new FormPage(found, rules, kind, null, true, blank, null);
              }
              Rule rule = named(rules, overrides);
              Fields fields = Fields.of(rule).with("name", rule.name() + "-local");
              return new FormPage(found, rules, rule.kind(), rule, true, fields, null);
            });
  }

  private static Mono<List<Rule>> rules(Visit visit, Version version) {
    return visit
        .api()
        .all(Link.to("/rule-sets/{}/rules", version.version()), Rule.class)
        .collectList();
  }

  private static Rule named(List<Rule> rules, String name) {
    return rules.stream()
        .filter(rule -> rule.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "This version has no rule " + BadRecordException.quote(name) + "."));
  }

  private static boolean unprocessable(Throwable failure) {
    return failure instanceof Refusal refusal
        && refusal.status().value() == HttpStatus.UNPROCESSABLE_CONTENT.value();
  }
}
