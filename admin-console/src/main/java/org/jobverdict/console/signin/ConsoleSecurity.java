package org.jobverdict.console.signin;

import org.jobverdict.console.frame.Paths;
import org.jobverdict.service.access.Logins;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcher.MatchResult;
import reactor.core.publisher.Mono;

/** Spring Security for the console. What a visitor may then see and do is up to the API. */
@Configuration(proxyBeanMethods = false)
class ConsoleSecurity {
  private static final String CONTENT_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self';"
          + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

  @Bean
  @Order(0)
  SecurityWebFilterChain consoleFilters(ServerHttpSecurity http, Logins logins) {
    return http.securityMatcher(
            exchange ->
                Paths.isConsole(exchange.getRequest())
                    ? MatchResult.match()
                    : MatchResult.notMatch())
        .headers(
            headers -> headers.contentSecurityPolicy(csp -> csp.policyDirectives(CONTENT_POLICY)))
        .formLogin(
            form ->
                form.loginPage("/sign-in")
                    .authenticationManager(
                        attempt ->
                            logins
                                .authenticate(
                                    attempt.getName(), String.valueOf(attempt.getCredentials()), "")
                                .<Authentication>map(
                                    caller ->
                                        UsernamePasswordAuthenticationToken.authenticated(
                                            caller, null, AuthorityUtils.NO_AUTHORITIES))
                                .switchIfEmpty(Mono.error(new BadCredentialsException("wrong")))))
        .logout(logout -> logout.logoutUrl("/sign-out"))
        .authorizeExchange(
            rules ->
                rules
                    .pathMatchers("/sign-in", "/assets/**")
                    .permitAll()
                    .anyExchange()
                    .authenticated())
        .build();
  }
}
