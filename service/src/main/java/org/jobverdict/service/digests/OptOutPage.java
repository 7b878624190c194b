package org.jobverdict.service.digests;

import io.swagger.v3.oas.annotations.Hidden;
import org.jobverdict.service.web.LinkPage;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/**
 * The link in a monthly mail. Its secret admits the caller, and is in the query since paths are
 * logged.
 */
@Hidden
@RestController
@RequestMapping(OptOutPage.PATH)
class OptOutPage {
  static final String PATH = "/opt-out";

  private static final LinkPage QUESTION =
      new LinkPage(
          "No more monthly statistics?",
          "This holds for every cluster. Warnings and digests of inefficient jobs will still be sent.",
          "Stop the monthly mail");
  private static final LinkPage DONE =
      new LinkPage(
          "You get no more monthly statistics",
          "To get them again, ask the cluster's support.",
          null);
  private static final LinkPage UNKNOWN =
      new LinkPage("This link is not known", "Check that it was copied whole.", null);

  private final OptOuts optOuts;

  OptOutPage(OptOuts optOuts) {
    this.optOuts = optOuts;
  }

  @GetMapping
  Mono<ResponseEntity<String>> ask(@RequestParam(defaultValue = "") String secret) {
    return answer(
        optOuts.linked(secret).flatMap(optOuts::has).map(optedOut -> optedOut ? DONE : QUESTION));
  }

  @PostMapping
  Mono<ResponseEntity<String>> optOut(@RequestParam(defaultValue = "") String secret) {
    return answer(
        optOuts.linked(secret).flatMap(user -> optOuts.set(user, true, user).thenReturn(DONE)));
  }

  private static Mono<ResponseEntity<String>> answer(Mono<LinkPage> page) {
    return page.map(found -> found.answer(HttpStatus.OK))
        .defaultIfEmpty(UNKNOWN.answer(HttpStatus.NOT_FOUND));
  }
}
