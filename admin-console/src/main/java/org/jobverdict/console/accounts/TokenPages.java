package org.jobverdict.console.accounts;

import java.time.Instant;
import java.util.List;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import reactor.core.publisher.Mono;

/** The tokens with which programs use the API. */
@Controller
@RequestMapping("/settings/tokens")
public class TokenPages {
  private static final Link TOKENS = Link.to("/tokens");

  /** The user is null unless the role is user. */
  public record Token(
      String id, String name, String role, @Nullable String user, Instant created) {}

  /** The error is that of the form, if it was refused. */
  public record Tokens(List<Token> tokens, @Nullable String error) implements Page {
    @Override
    public String template() {
      return "accounts/tokens.jte";
    }
  }

  /** Answers the form itself: a redirect would have to carry the secret, or store it. */
  public record NewToken(String name, String role, String token) implements Page {
    @Override
    public String template() {
      return "accounts/newToken.jte";
    }
  }

  @GetMapping
  Mono<ResponseEntity<String>> list(Visit visit) {
    return page(visit, null).map(visit::show);
  }

  @PostMapping
  Mono<ResponseEntity<String>> create(Visit visit) {
    return visit.orAgain(
        visit
            .api()
            .send(HttpMethod.POST, TOKENS, Grants.typed(visit), NewToken.class)
            .map(visit::show),
        refusal -> page(visit, refusal.getMessage()));
  }

  @PostMapping("/{id}/revoke")
  Mono<ResponseEntity<String>> revoke(Visit visit, @PathVariable String id) {
    return visit
        .api()
        .send(HttpMethod.DELETE, Link.to("/tokens/{}", id), null)
        .map(done -> visit.done("The token is revoked.", Link.to("/settings/tokens")));
  }

  private static Mono<Tokens> page(Visit visit, @Nullable String error) {
    return visit.api().list(TOKENS, Token.class).map(tokens -> new Tokens(tokens.items(), error));
  }
}
