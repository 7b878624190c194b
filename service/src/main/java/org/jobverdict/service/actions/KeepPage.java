package org.jobverdict.service.actions;

import io.swagger.v3.oas.annotations.Hidden;
import org.jobverdict.service.web.LinkPage;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** The link in a warning. Its secret is all that admits the caller. */
@Hidden
@RestController
@RequestMapping(KeepPage.PATH)
class KeepPage {
  static final String PATH = "/keep";

  private final Keeping keeping;

  KeepPage(Keeping keeping) {
    this.keeping = keeping;
  }

  @GetMapping
  Mono<ResponseEntity<String>> ask(@RequestParam(defaultValue = "") String secret) {
    return answer(
        keeping
            .linked(secret)
            .flatMap(
                warning ->
                    keeping
                        .standing(warning)
                        .map(KeepPage::kept)
                        .defaultIfEmpty(question(warning))));
  }

  @PostMapping
  Mono<ResponseEntity<String>> keep(@RequestParam(defaultValue = "") String secret) {
    return answer(keeping.linked(secret).flatMap(keeping::keepByLink).map(KeepPage::kept));
  }

  private static LinkPage question(Action warning) {
    return new LinkPage(
        "Keep job " + warning.job() + "?",
        "It runs on %s, and is to be cancelled if its problem lasts. If you need it as it is, keep it."
            .formatted(warning.cluster()),
        "Keep the job");
  }

  private static LinkPage kept(Action keep) {
    return new LinkPage(
        "Job " + keep.job() + " is kept",
        "No policy that lets owners keep their jobs will warn about it or cancel it.",
        null);
  }

  private static Mono<ResponseEntity<String>> answer(Mono<LinkPage> page) {
    return page.map(found -> found.answer(HttpStatus.OK))
        .onErrorResume(
            Refusal.class, refusal -> Mono.just(LinkPage.of("The job cannot be kept", refusal)));
  }
}
