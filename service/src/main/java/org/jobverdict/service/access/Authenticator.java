package org.jobverdict.service.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Locale;
import org.jobverdict.service.web.InfluxPaths;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.server.context.ServerSecurityContextRepository;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Finds the caller in the Authorization header. Spring Security asks only when a route needs one,
 * so an outdated token does no harm on an open route. Code in this process can instead put a {@link
 * Caller} into the Reactor context of a request that it makes.
 */
@Component
final class Authenticator implements ServerSecurityContextRepository {
  private final Tokens tokens;
  private final Logins logins;
  private final UserProof munge;

  Authenticator(Tokens tokens, Logins logins, UserProof munge) {
    this.munge = munge;
    this.tokens = tokens;
    this.logins = logins;
  }

  @Override
  public Mono<SecurityContext> load(ServerWebExchange exchange) {
    return Mono.deferContextual(
            context -> Mono.justOrEmpty(context.<Caller>getOrEmpty(Caller.class)))
        .switchIfEmpty(Mono.defer(() -> caller(exchange.getRequest())))
        .<SecurityContext>map(caller -> new SecurityContextImpl(authentication(caller)))
        .cache();
  }

  /** Nothing is remembered between requests. */
  @Override
  public Mono<Void> save(ServerWebExchange exchange, @Nullable SecurityContext context) {
    return Mono.empty();
  }

  private static Authentication authentication(Caller caller) {
    return UsernamePasswordAuthenticationToken.authenticated(
        caller, null, AuthorityUtils.createAuthorityList("ROLE_" + caller.role()));
  }

  private Mono<Caller> caller(ServerHttpRequest request) {
    String header = request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION);
    String[] words = requireNonNullElse(header, "").strip().split(" +", 2);
    InetSocketAddress peer = request.getRemoteAddress();
    String address = peer == null ? "" : peer.getHostString();
    boolean influx = InfluxPaths.include(request);
    if (words.length < 2) {
      String password = request.getQueryParams().getFirst("p");
      String name = requireNonNullElse(request.getQueryParams().getFirst("u"), "");
      return influx && password != null ? tokenOrLogin(name, password, address) : Mono.empty();
    }
    return switch (words[0].toLowerCase(Locale.ROOT)) {
      case "token" -> influx ? influxToken(words[1], address) : Mono.empty();
      case "bearer" -> tokens.authenticate(words[1], address);
      case "basic" -> basic(words[1], influx, address);
      case "munge" ->
          munge
              .user(words[1], request)
              .map(user -> new Caller(Role.USER, user, user, Caller.Proof.MUNGE, ""));
      default -> Mono.empty();
    };
  }

  private Mono<Caller> basic(String encoded, boolean influx, String address) {
    String[] pair;
    try {
      pair = new String(Base64.getDecoder().decode(encoded), UTF_8).split(":", 2);
    } catch (IllegalArgumentException notBase64) {
      return Mono.empty();
    }
    if (pair.length < 2) {
      return Mono.empty();
    }
    return influx
        ? tokenOrLogin(pair[0], pair[1], address)
        : logins.authenticate(pair[0], pair[1], address);
  }

  /** Clients of InfluxDB 2 send a login as the token NAME:PASSWORD. */
  private Mono<Caller> influxToken(String token, String address) {
    String[] pair = token.split(":", 2);
    return pair.length < 2 || tokens.mayBe(token)
        ? tokens.authenticate(token, address)
        : tokenOrLogin(pair[0], pair[1], address);
  }

  /** Slurm can send nothing but a password, and checking a login's is too slow for every write. */
  private Mono<Caller> tokenOrLogin(String name, String password, String address) {
    return tokens.mayBe(password)
        ? tokens.authenticate(password, address)
        : logins.authenticate(name, password, address);
  }
}
