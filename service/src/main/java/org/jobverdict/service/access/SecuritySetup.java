package org.jobverdict.service.access;

import org.jobverdict.service.web.Refusal;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.ReactiveAuthenticationManager;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.firewall.ServerExchangeRejectedHandler;
import org.springframework.security.web.server.firewall.StrictServerWebExchangeFirewall;
import org.springframework.web.reactive.BindingContext;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.reactive.result.method.HandlerMethodArgumentResolver;
import org.springframework.web.reactive.result.method.annotation.ArgumentResolverConfigurer;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Spring Security: stateless, and closed but for health, the API's description and secret links.
 */
@Configuration(proxyBeanMethods = false)
class SecuritySetup implements WebFluxConfigurer {
  private static final String[] OPEN = {
    "/actuator/health",
    "/ping",
    "/v3/api-docs/**",
    "/v3/api-docs.yaml",
    "/swagger-ui.html",
    "/swagger-ui/**"
  };

  /** Links in mails, whose secret admits the caller. It is in the query, as paths are logged. */
  private static final String[] SECRET_LINKS = {"/keep", "/opt-out"};

  @Bean
  SecurityWebFilterChain filters(
      ServerHttpSecurity http, Authenticator authenticator, RouteAccess routes) {
    // No cookie and no Basic challenge, so a browser sends nothing that a forged request could use.
    return http.csrf(ServerHttpSecurity.CsrfSpec::disable)
        .logout(ServerHttpSecurity.LogoutSpec::disable)
        .requestCache(ServerHttpSecurity.RequestCacheSpec::disable)
        .securityContextRepository(authenticator)
        .authorizeExchange(
            rules ->
                rules
                    .pathMatchers(HttpMethod.GET, OPEN)
                    .permitAll()
                    .pathMatchers(HttpMethod.HEAD, OPEN)
                    .permitAll()
                    .pathMatchers(SECRET_LINKS)
                    .permitAll()
                    .pathMatchers("/actuator/prometheus")
                    .hasAnyRole(Role.ADMIN.name(), Role.SUPPORT.name(), Role.PORTAL.name())
                    .anyExchange()
                    .access(routes))
        .exceptionHandling(
            failures ->
                failures
                    .authenticationEntryPoint((exchange, e) -> Mono.error(unknown(exchange)))
                    .accessDeniedHandler((exchange, e) -> forbid(exchange)))
        .build();
  }

  private static Refusal unknown(ServerWebExchange exchange) {
    return new Refusal(
        HttpStatus.UNAUTHORIZED,
        exchange.getRequest().getHeaders().containsHeader(HttpHeaders.AUTHORIZATION)
            ? "The token or password is wrong, or has been revoked."
            : "This route needs the header Authorization: Bearer TOKEN.");
  }

  private static Mono<Void> forbid(ServerWebExchange exchange) {
    return caller(exchange)
        .map(caller -> "The role " + caller.role().word() + " may not use this route.")
        .flatMap(detail -> Mono.error(new Refusal(HttpStatus.FORBIDDEN, detail)));
  }

  private static Mono<Caller> caller(ServerWebExchange exchange) {
    return exchange
        .<Authentication>getPrincipal()
        .mapNotNull(Authentication::getPrincipal)
        .cast(Caller.class)
        .single();
  }

  /** Without one, Spring Boot would make up a user and log its password. */
  @Bean
  ReactiveAuthenticationManager noOtherUsers() {
    return authentication -> Mono.empty();
  }

  /** Job ids such as 19_[1-5%2] hold a percent sign. Routes match whole segments, so it is safe. */
  @Bean
  StrictServerWebExchangeFirewall firewall() {
    StrictServerWebExchangeFirewall firewall = new StrictServerWebExchangeFirewall();
    firewall.setAllowUrlEncodedPercent(true);
    firewall.setAllowUrlEncodedSlash(true);
    return firewall;
  }

  @Bean
  ServerExchangeRejectedHandler rejectionsBecomeProblems() {
    return (exchange, rejection) -> Mono.error(rejection);
  }

  @Override
  public void configureArgumentResolvers(ArgumentResolverConfigurer resolvers) {
    resolvers.addCustomResolver(
        new HandlerMethodArgumentResolver() {
          @Override
          public boolean supportsParameter(MethodParameter parameter) {
            return parameter.getParameterType() == Caller.class;
          }

          @Override
          public Mono<Object> resolveArgument(
              MethodParameter parameter, BindingContext context, ServerWebExchange exchange) {
            return caller(exchange).cast(Object.class);
          }
        });
  }
}
