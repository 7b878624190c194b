package org.jobverdict.console.signin;

import java.net.URI;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.console.frame.Paths;
import org.jobverdict.service.web.Refusal;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.config.web.server.SecurityWebFiltersOrder;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.header.ReferrerPolicyServerHttpHeadersWriter.ReferrerPolicy;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcher.MatchResult;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Spring Security for the console. What a visitor may then see and do is up to the API. */
@Configuration(proxyBeanMethods = false)
class ConsoleSecurity {
  private static final String CONTENT_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self';"
          + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

  private static final String[] OPEN = {"/sign-in/**", "/sign-out", "/assets/**", "/favicon.ico"};
  private static final Set<HttpMethod> READING = Set.of(HttpMethod.GET, HttpMethod.HEAD);

  @Bean
  @Order(0)
  SecurityWebFilterChain consoleFilters(ServerHttpSecurity http, Visitors visitors) {
    return http.securityMatcher(
            exchange ->
                Paths.isConsole(exchange.getRequest())
                    ? MatchResult.match()
                    : MatchResult.notMatch())
        .headers(
            headers ->
                headers
                    .contentSecurityPolicy(csp -> csp.policyDirectives(CONTENT_POLICY))
                    .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
        .securityContextRepository(visitors)
        .logout(ServerHttpSecurity.LogoutSpec::disable)
        .requestCache(ServerHttpSecurity.RequestCacheSpec::disable)
        .addFilterBefore(ConsoleSecurity::screenChange, SecurityWebFiltersOrder.CSRF)
        .csrf(
            csrf ->
                csrf.csrfTokenRepository(new CsrfTokens())
                    .accessDeniedHandler((exchange, e) -> Mono.error(forged())))
        .authorizeExchange(
            rules -> rules.pathMatchers(OPEN).permitAll().anyExchange().authenticated())
        .exceptionHandling(
            failures -> failures.authenticationEntryPoint((exchange, e) -> askWho(exchange)))
        .build();
  }

  private static Mono<Void> screenChange(ServerWebExchange exchange, WebFilterChain chain) {
    ServerHttpRequest request = exchange.getRequest();
    if (READING.contains(request.getMethod())) {
      return chain.filter(exchange);
    }
    // A sibling host can plant a cookie, and so know the token of someone who has no session.
    String origin = request.getHeaders().getFirst("Sec-Fetch-Site");
    if ("same-site".equals(origin) || "cross-site".equals(origin)) {
      return Mono.error(forged());
    }
    return exchange
        .getFormData()
        .onErrorMap(
            e ->
                ExceptionUtils.indexOfType(e, DataBufferLimitException.class) >= 0
                    ? Refusal.tooLarge("The form is larger than one may be (1 MiB by default).")
                    : Refusal.badRequest("The form cannot be read."))
        .then(Mono.defer(() -> chain.filter(exchange)));
  }

  private static Refusal forged() {
    return new Refusal(
        HttpStatus.FORBIDDEN,
        "Nothing was changed: the page was out of date, or from another site. Load it again, with"
            + " cookies allowed.");
  }

  private static Mono<Void> askWho(ServerWebExchange exchange) {
    ServerHttpRequest request = exchange.getRequest();
    if (Paths.isData(request)) {
      return Mono.error(
          new Refusal(HttpStatus.UNAUTHORIZED, "You are not signed in; load the page again."));
    }
    ServerHttpResponse response = exchange.getResponse();
    String prefix = request.getPath().contextPath().value();
    response.setStatusCode(HttpStatus.SEE_OTHER);
    response
        .getHeaders()
        .setLocation(URI.create(prefix + Return.after(request).by(SignInPages.PATH)));
    return response.setComplete();
  }
}
