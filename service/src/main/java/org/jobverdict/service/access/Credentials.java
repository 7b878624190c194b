package org.jobverdict.service.access;

import java.time.Duration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Checks credentials apart from Spring Security's filters. */
@Component
public final class Credentials {
  private static final String BEARER = "Bearer ";
  private static final Duration INTERVAL = Duration.ofSeconds(2);

  private final Tokens tokens;
  private final Logins logins;
  private final Sessions sessions;

  Credentials(Tokens tokens, Logins logins, Sessions sessions) {
    this.sessions = sessions;
    this.tokens = tokens;
    this.logins = logins;
  }

  /**
   * Emits true within seconds of the token being revoked, the session ending, or the login being
   * deleted or given a new password, on any instance. Fails if the database is away.
   */
  public Mono<Boolean> revoked(Caller caller) {
    return switch (caller.proof()) {
      case CONFIGURED -> Mono.never();
      // Nobody can revoke it, so it must not last for ever.
      case MUNGE, VOUCHED -> Mono.delay(Duration.ofHours(1)).thenReturn(true);
      case SESSION -> gone(sessions.find(caller.hash()));
      case TOKEN -> gone(tokens.find(caller.hash()));
      case PASSWORD ->
          gone(logins.find(caller.name()).filter(now -> now.hash().equals(caller.hash())));
    };
  }

  /** Empty unless the request bears one. A wrong one is not counted against its address. */
  public Mono<Caller> storedToken(ServerHttpRequest request) {
    String header = request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION);
    return header != null
            && header.startsWith(BEARER)
            && Secrets.isToken(header.substring(BEARER.length()))
        ? tokens.find(Secrets.sha256(header.substring(BEARER.length())))
        : Mono.empty();
  }

  private static Mono<Boolean> gone(Mono<Caller> lookUp) {
    return Mono.delay(INTERVAL)
        .then(lookUp.hasElement())
        .repeat()
        .filter(valid -> !valid)
        .next()
        .thenReturn(true);
  }
}
