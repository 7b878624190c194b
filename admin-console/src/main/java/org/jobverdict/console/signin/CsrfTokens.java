package org.jobverdict.console.signin;

import org.jobverdict.service.access.Secrets;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.server.csrf.CsrfToken;
import org.springframework.security.web.server.csrf.DefaultCsrfToken;
import org.springframework.security.web.server.csrf.ServerCsrfTokenRepository;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Derives the token from the session's secret, so it needs no storage and changes at sign-in. */
final class CsrfTokens implements ServerCsrfTokenRepository {
  @Override
  public Mono<CsrfToken> loadToken(ServerWebExchange exchange) {
    String session = Cookie.SESSION.read(exchange);
    return Mono.justOrEmpty(session != null ? session : Cookie.VISITOR.read(exchange))
        .map(CsrfTokens::token);
  }

  @Override
  public Mono<CsrfToken> generateToken(ServerWebExchange exchange) {
    return Mono.fromSupplier(
        () -> {
          String secret = Secrets.linkSecret();
          Cookie.VISITOR.set(exchange, secret);
          return token(secret);
        });
  }

  @Override
  public Mono<Void> saveToken(ServerWebExchange exchange, @Nullable CsrfToken token) {
    return Mono.empty();
  }

  private static CsrfToken token(String secret) {
    return new DefaultCsrfToken("X-CSRF-TOKEN", "_csrf", Secrets.sha256("csrf " + secret));
  }
}
