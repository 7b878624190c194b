package org.jobverdict.console.signin;

import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Sessions;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.server.context.ServerSecurityContextRepository;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Knows who sends a request: whom a trusted proxy names, or else the owner of the session. */
@Component
final class Visitors implements ServerSecurityContextRepository {
  private final Sessions sessions;
  private final TrustedProxies proxies;

  Visitors(Sessions sessions, TrustedProxies proxies) {
    this.sessions = sessions;
    this.proxies = proxies;
  }

  Mono<Caller> caller(ServerWebExchange exchange) {
    return proxies
        .caller(exchange.getRequest())
        .switchIfEmpty(Mono.justOrEmpty(Cookie.SESSION.read(exchange)).flatMap(sessions::resume));
  }

  /** Always in a new session, so that a cookie planted beforehand is worth nothing. */
  Mono<Void> signIn(ServerWebExchange exchange, Caller caller) {
    return sessions
        .open(caller)
        .delayUntil(secret -> close(exchange))
        .doOnNext(secret -> Cookie.SESSION.set(exchange, secret))
        .then();
  }

  Mono<Void> signOut(ServerWebExchange exchange) {
    return close(exchange).then(Mono.fromRunnable(() -> Cookie.SESSION.clear(exchange)));
  }

  private Mono<Void> close(ServerWebExchange exchange) {
    return Mono.justOrEmpty(Cookie.SESSION.read(exchange)).flatMap(sessions::close);
  }

  @Override
  public Mono<SecurityContext> load(ServerWebExchange exchange) {
    return caller(exchange)
        .<SecurityContext>map(
            caller ->
                new SecurityContextImpl(
                    UsernamePasswordAuthenticationToken.authenticated(
                        caller, null, AuthorityUtils.NO_AUTHORITIES)))
        .cache();
  }

  /** No filter signs anybody in; the pages do, by {@link #signIn}. */
  @Override
  public Mono<Void> save(ServerWebExchange exchange, @Nullable SecurityContext context) {
    return Mono.empty();
  }
}
