package org.jobverdict.service.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.service.access.Credentials;
import org.jobverdict.service.access.Role;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.observation.ServerRequestObservationContext;
import org.springframework.security.web.server.header.CacheControlServerHttpHeadersWriter;
import org.springframework.security.web.server.header.CompositeServerHttpHeadersWriter;
import org.springframework.security.web.server.header.ContentTypeOptionsServerHttpHeadersWriter;
import org.springframework.security.web.server.header.ReferrerPolicyServerHttpHeadersWriter;
import org.springframework.security.web.server.header.ServerHttpHeadersWriter;
import org.springframework.security.web.server.header.StrictTransportSecurityServerHttpHeadersWriter;
import org.springframework.security.web.server.header.XFrameOptionsServerHttpHeadersWriter;
import org.springframework.security.web.server.header.XXssProtectionServerHttpHeadersWriter;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * Answers a portal's request for one verdict ahead of Spring's filters and dispatcher, which cost
 * more than all the rest. It only ever gives the 200 that {@link JobRoutes} would give, to a stored
 * token that sees every job. Any other request, and each refusal, goes the usual way.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
final class VerdictShortcut implements WebFilter {
  private static final String ROUTE = "/api/v1/clusters/{cluster}/jobs/{id}";
  private static final Pattern PATH =
      Pattern.compile("/api/v1/clusters/(\\w[\\w.-]*)/jobs/(\\d[\\d_]*)");
  private static final Set<Role> ROLES = Set.of(Role.ADMIN, Role.SUPPORT, Role.PORTAL);

  /** Spring Security's defaults. */
  private static final ServerHttpHeadersWriter HEADERS =
      new CompositeServerHttpHeadersWriter(
          new CacheControlServerHttpHeadersWriter(),
          new ContentTypeOptionsServerHttpHeadersWriter(),
          new StrictTransportSecurityServerHttpHeadersWriter(),
          new XFrameOptionsServerHttpHeadersWriter(),
          new XXssProtectionServerHttpHeadersWriter(),
          new ReferrerPolicyServerHttpHeadersWriter());

  private final Credentials credentials;
  private final LatestVerdicts verdicts;

  VerdictShortcut(Credentials credentials, LatestVerdicts verdicts) {
    this.credentials = credentials;
    this.verdicts = verdicts;
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    ServerHttpRequest request = exchange.getRequest();
    Matcher path = PATH.matcher(request.getPath().pathWithinApplication().value());
    if (!path.matches()
        || !HttpMethod.GET.equals(request.getMethod())
        || request.getURI().getRawQuery() != null) {
      return chain.filter(exchange);
    }
    return credentials
        .storedToken(request)
        .filter(caller -> ROLES.contains(caller.role()))
        .flatMap(caller -> verdicts.find(path.group(1), path.group(2)))
        .singleOptional()
        .flatMap(
            found -> found.isPresent() ? answer(exchange, found.get()) : chain.filter(exchange));
  }

  private static Mono<Void> answer(ServerWebExchange exchange, String verdict) {
    ServerRequestObservationContext.findCurrent(exchange.getAttributes())
        .ifPresent(metrics -> metrics.setPathPattern(ROUTE));
    byte[] body = verdict.getBytes(UTF_8);
    ServerHttpResponse response = exchange.getResponse();
    response.getHeaders().setContentType(MediaType.APPLICATION_JSON);
    response.getHeaders().setContentLength(body.length);
    return HEADERS
        .writeHttpHeaders(exchange)
        .then(Mono.defer(() -> response.writeWith(Mono.just(response.bufferFactory().wrap(body)))));
  }
}
