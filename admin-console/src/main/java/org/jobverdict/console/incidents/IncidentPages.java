package org.jobverdict.console.incidents;

import java.util.List;
import java.util.Objects;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import reactor.core.publisher.Mono;

@Controller
@RequestMapping("/clusters/{cluster}/incidents")
class IncidentPages {
  private static final String VERDICTS = " Verdicts follow within seconds.";

  @GetMapping
  Mono<ResponseEntity<String>> list(Visit visit) {
    return Reasons.of(visit)
        .flatMap(
            reasons ->
                visit.orAgain(
                    IncidentList.of(visit, reasons).map(visit::show),
                    refusal -> Mono.just(IncidentList.refused(reasons, refusal.getMessage()))));
  }

  @GetMapping("/{id}")
  Mono<ResponseEntity<String>> one(Visit visit, @PathVariable String id) {
    return stored(visit, id).flatMap(incident -> IncidentView.of(visit, incident)).map(visit::show);
  }

  @GetMapping("/new")
  Mono<ResponseEntity<String>> blank(Visit visit) {
    return form(visit, null, null).map(visit::show);
  }

  @PostMapping("/new")
  Mono<ResponseEntity<String>> create(Visit visit) {
    return save(visit, HttpMethod.POST, visit.under("/incidents"), null, "Recorded." + VERDICTS);
  }

  @GetMapping("/{id}/edit")
  Mono<ResponseEntity<String>> filled(Visit visit, @PathVariable String id) {
    return form(visit, id, null).map(visit::show);
  }

  @PostMapping("/{id}/edit")
  Mono<ResponseEntity<String>> edit(Visit visit, @PathVariable String id) {
    return save(visit, HttpMethod.PATCH, visit.under("/incidents/{}", id), id, "Saved.");
  }

  /** From a button alone, or from the form with its edits. */
  @PostMapping("/{id}/confirm")
  Mono<ResponseEntity<String>> confirm(Visit visit, @PathVariable String id) {
    Link route = visit.under("/incidents/{}/confirm", id);
    return save(visit, HttpMethod.POST, route, id, "Confirmed." + VERDICTS);
  }

  @PostMapping("/{id}/close")
  Mono<ResponseEntity<String>> close(Visit visit, @PathVariable String id) {
    return visit
        .api()
        .send(HttpMethod.POST, visit.under("/incidents/{}/close", id), null, Incident.class)
        .map(saved -> done(visit, "The incident has ended.", saved));
  }

  @PostMapping("/{id}/dismiss")
  Mono<ResponseEntity<String>> dismiss(Visit visit, @PathVariable String id) {
    return visit
        .api()
        .send(HttpMethod.POST, visit.under("/incidents/{}/dismiss", id), null)
        .map(
            saved ->
                visit.done(
                    "Dismissed. This trouble will not be suggested again.",
                    visit.under("/incidents")));
  }

  @PostMapping("/{id}/delete")
  Mono<ResponseEntity<String>> delete(Visit visit, @PathVariable String id) {
    return visit
        .api()
        .send(HttpMethod.DELETE, visit.under("/incidents/{}", id), null)
        .map(gone -> visit.done("Deleted." + VERDICTS, visit.under("/incidents")));
  }

  private static Mono<ResponseEntity<String>> save(
      Visit visit, HttpMethod method, Link route, @Nullable String id, String note) {
    return visit.orAgain(
        visit
            .api()
            .send(method, route, IncidentForm.edits(visit), Incident.class)
            .map(saved -> done(visit, note, saved)),
        refusal -> form(visit, id, refusal));
  }

  private static ResponseEntity<String> done(Visit visit, String note, Incident saved) {
    List<String> warnings = Objects.requireNonNullElse(saved.warnings(), List.of());
    return visit.done(
        warnings.isEmpty() ? note : note + " Please check " + String.join(" Also ", warnings),
        saved.page(visit));
  }

  private static Mono<IncidentForm> form(
      Visit visit, @Nullable String id, @Nullable Refusal refusal) {
    if (!visit.support()) {
      return Mono.error(
          new Refusal(HttpStatus.FORBIDDEN, "Only support staff may record and edit incidents."));
    }
    return Reasons.of(visit)
        .flatMap(
            reasons ->
                id == null
                    ? Mono.just(new IncidentForm(reasons, null, refusal))
                    : stored(visit, id).map(found -> new IncidentForm(reasons, found, refusal)));
  }

  private static Mono<Incident> stored(Visit visit, String id) {
    return visit.api().get(visit.under("/incidents/{}", id), Incident.class);
  }
}
