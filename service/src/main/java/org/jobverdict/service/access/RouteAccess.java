package org.jobverdict.service.access;

import java.util.EnumSet;
import java.util.Set;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.http.HttpStatus;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.security.authorization.ReactiveAuthorizationManager;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.server.authorization.AuthorizationContext;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;

/** Decides by the {@link Allow} of the method that would answer, before any argument is read. */
@Component
final class RouteAccess implements ReactiveAuthorizationManager<AuthorizationContext> {
  private final RequestMappingHandlerMapping routes;

  RouteAccess(@Qualifier("requestMappingHandlerMapping") RequestMappingHandlerMapping routes) {
    this.routes = routes;
  }

  RequestMappingHandlerMapping routes() {
    return routes;
  }

  @Override
  public Mono<AuthorizationResult> authorize(
      Mono<Authentication> authentication, AuthorizationContext context) {
    return authentication
        .mapNotNull(Authentication::getPrincipal)
        .cast(Caller.class)
        .flatMap(caller -> route(context).map(route -> roles(route).contains(caller.role())))
        .defaultIfEmpty(false)
        .map(AuthorizationDecision::new);
  }

  /** Whatever else might answer is not found, so that nothing is opened by accident. */
  private Mono<HandlerMethod> route(AuthorizationContext context) {
    return routes
        .getHandler(context.getExchange())
        .ofType(HandlerMethod.class)
        .switchIfEmpty(Mono.error(() -> new ResponseStatusException(HttpStatus.NOT_FOUND)));
  }

  static Set<Role> roles(HandlerMethod route) {
    Allow allow = route.getMethodAnnotation(Allow.class);
    return allow == null ? EnumSet.of(Role.ADMIN) : EnumSet.of(Role.ADMIN, allow.value());
  }
}
