package org.jobverdict.console.accounts;

import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Erases a user's personal data, once the name has been typed twice. */
@Controller
@RequestMapping("/settings/accounts/erase")
public class ErasurePages {
  /** The error is that of the last try, if it was refused. */
  public record Confirm(@Nullable String error) implements Page {
    @Override
    public String template() {
      return "accounts/erase.jte";
    }
  }

  record Erasure(String pseudonym, long jobs, List<String> ruleVersions) {}

  ErasurePages() {}

  @GetMapping
  Mono<ResponseEntity<String>> form(Visit visit) {
    // The API has nothing to show here, but decides who may see the page.
    return visit
        .api()
        .list(Link.to("/logins"), JsonNode.class)
        .map(allowed -> visit.show(new Confirm(null)));
  }

  @PostMapping
  Mono<ResponseEntity<String>> erase(Visit visit) {
    String user = visit.field("user").strip();
    Mono<Erasure> erasure =
        user.equals(visit.field("again").strip())
            ? visit
                .api()
                .send(HttpMethod.POST, Link.to("/erasures"), Map.of("user", user), Erasure.class)
            : Mono.error(Refusal.unprocessable("The two names differ."));
    return visit.orAgain(
        erasure
            .map(done -> visit.done(note(done), Link.to("/settings/accounts")))
            .onErrorMap(Refusal.class, LoginPages::aboutTheName),
        refusal -> Mono.just(new Confirm(refusal.getMessage())));
  }

  private static String note(Erasure done) {
    List<String> versions = done.ruleVersions();
    return "The user is erased"
        + (done.jobs() == 0 ? "." : "; their jobs now belong to " + done.pseudonym() + ".")
        + (versions.isEmpty()
            ? ""
            : " Rules still name them, last in version " + versions.get(versions.size() - 1) + ".");
  }
}
