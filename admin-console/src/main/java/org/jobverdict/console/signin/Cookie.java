package org.jobverdict.console.signin;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpCookie;
import org.springframework.http.ResponseCookie;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.server.ServerWebExchange;

/** The cookies of signing in. Scripts cannot read them, and they stay under the path prefix. */
enum Cookie {
  SESSION("jobverdict-session", -1),
  /** Stands in for the session as the source of CSRF tokens, while there is none. */
  VISITOR("jobverdict-visitor", -1),
  /** Lasts for the trip to the identity provider. */
  OIDC("jobverdict-oidc", 900);

  private final String key;
  private final Duration age;

  /** A negative age lasts until the browser is closed. */
  Cookie(String key, int ageSeconds) {
    this.key = key;
    this.age = Duration.ofSeconds(ageSeconds);
  }

  @Nullable String read(ServerWebExchange exchange) {
    HttpCookie cookie = exchange.getRequest().getCookies().getFirst(key);
    return cookie == null || cookie.getValue().isEmpty() ? null : cookie.getValue();
  }

  void set(ServerWebExchange exchange, String value) {
    write(exchange, value, age);
  }

  void clear(ServerWebExchange exchange) {
    write(exchange, "", Duration.ZERO);
  }

  private void write(ServerWebExchange exchange, String value, Duration lasting) {
    ServerHttpRequest request = exchange.getRequest();
    String prefix = request.getPath().contextPath().value();
    exchange
        .getResponse()
        .addCookie(
            ResponseCookie.from(key, value)
                .path(prefix.isEmpty() ? "/" : prefix)
                .httpOnly(true)
                // Any proxy is believed here, since a false claim only costs its maker the cookie.
                .secure(
                    "https".equals(request.getURI().getScheme()) || TrustedProxies.saysTls(request))
                // Not Strict: a link in a mail must open signed in.
                .sameSite("Lax")
                .maxAge(lasting)
                .build());
  }
}
