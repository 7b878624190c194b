package org.jobverdict.console.jobs;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jobverdict.console.frame.Api;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.service.web.Query;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** A user's page, where the staff also record consultations. */
@Controller
@RequestMapping("/clusters/{cluster}/users/{user}")
class UserPages {
  /** The API lists mails from the newest on, and not by period. */
  private static final int MOST_MAILS = 3000;

  @GetMapping
  Mono<ResponseEntity<String>> user(Visit visit, @PathVariable String user) {
    return page(visit, user, null).map(visit::show);
  }

  @PostMapping("/consultations")
  Mono<ResponseEntity<String>> consult(Visit visit, @PathVariable String user) {
    Map<String, String> said =
        Map.of("user", user, "time", visit.field("time"), "note", visit.field("note"));
    return visit.orAgain(
        visit
            .api()
            .send(HttpMethod.POST, visit.under("/consultations"), said, UserPage.Consultation.class)
            .map(
                stored ->
                    visit.done(
                        "The consultation of " + visit.time(stored.time()) + " is recorded.",
                        back(visit, user))),
        refusal -> page(visit, user, refusal.getMessage()));
  }

  @PostMapping("/consultations/{id}/delete")
  Mono<ResponseEntity<String>> forget(
      Visit visit, @PathVariable String user, @PathVariable String id) {
    return visit
        .api()
        .send(HttpMethod.DELETE, visit.under("/consultations/{}", id), null)
        .map(answer -> visit.done("The consultation is deleted.", back(visit, user)));
  }

  private static Link back(Visit visit, String user) {
    return visit.passing(visit.under("/users/{}", user), "to");
  }

  private static Mono<UserPage> page(Visit visit, String user, @Nullable String error) {
    return visit
        .api()
        .all(visit.under("/users/{}/stats", user), JsonNode.class)
        .collectMap(row -> YearMonth.parse(row.required("month").asString()))
        .map(rows -> year(visit, new TreeMap<>(rows)))
        .flatMap(year -> page(visit, user, year, error));
  }

  private static Year year(Visit visit, NavigableMap<YearMonth, JsonNode> rows) {
    String to = visit.query("to");
    if (to.isEmpty()) {
      return Year.latest(YearMonth.from(visit.now().atZone(visit.zone())), rows);
    }
    if (!to.matches("[12]\\d{3}-(0[1-9]|1[0-2])")) {
      throw Query.bad("to", to, "is not a month such as 2026-03");
    }
    return new Year(YearMonth.parse(to), rows);
  }

  private static Mono<UserPage> page(Visit visit, String user, Year year, @Nullable String error) {
    Api api = visit.api();
    Instant from = year.first().atDay(1).atStartOfDay(visit.zone()).toInstant();
    Instant to = year.last().plusMonths(1).atDay(1).atStartOfDay(visit.zone()).toInstant();
    UnaryOperator<Link> inYear = link -> link.with("user", user).with("from", from).with("to", to);
    Link mails =
        Link.to("/mails")
            .with("cluster", requireNonNull(visit.cluster()).name())
            .with("recipient", user)
            .with("delivery", "accepted");
    Flux<UserPage.Consultation> consultations =
        visit.staff()
            ? api.all(inYear.apply(visit.under("/consultations")), UserPage.Consultation.class)
            : Flux.empty();
    return Mono.zip(
            api.all(mails, UserPage.Mail.class)
                .take(MOST_MAILS)
                .filter(mail -> !mail.accepted().isBefore(from) && mail.accepted().isBefore(to))
                .collectSortedList(Comparator.comparing(UserPage.Mail::accepted).reversed()),
            consultations.collectSortedList(
                Comparator.comparing(UserPage.Consultation::time).reversed()),
            api.all(inYear.apply(visit.under("/effects")), UserPage.Effect.class)
                .collectSortedList(Comparator.comparing(UserPage.Effect::time).reversed()))
        .map(parts -> new UserPage(user, year, parts.getT1(), parts.getT2(), parts.getT3(), error));
  }
}
