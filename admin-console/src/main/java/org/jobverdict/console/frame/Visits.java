package org.jobverdict.console.frame;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.settings.Section;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.MethodParameter;
import org.springframework.security.core.Authentication;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.BindingContext;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.reactive.result.method.HandlerMethodArgumentResolver;
import org.springframework.web.reactive.result.method.annotation.ArgumentResolverConfigurer;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Gives handler methods their {@link Visit} or {@link Shell}. */
@Component
final class Visits implements HandlerMethodArgumentResolver, WebFluxConfigurer {
  /** The attribute under which an error page finds the visit. */
  static final String ATTRIBUTE = Visit.class.getName();

  private final Gateway gateway;
  private final Clock clock;
  private final boolean demo;

  /** Set by serve --demo. */
  @Section("jobverdict")
  record Settings(@DefaultValue("false") boolean demo) {}

  Visits(Gateway gateway, Clock clock, Settings settings) {
    this.gateway = gateway;
    this.clock = clock;
    this.demo = settings.demo();
  }

  @Override
  public void configureArgumentResolvers(ArgumentResolverConfigurer resolvers) {
    resolvers.addCustomResolver(this);
  }

  @Override
  public boolean supportsParameter(MethodParameter parameter) {
    return parameter.getParameterType() == Visit.class
        || parameter.getParameterType() == Shell.class;
  }

  @Override
  public Mono<Object> resolveArgument(
      MethodParameter parameter, BindingContext context, ServerWebExchange exchange) {
    return (parameter.getParameterType() == Shell.class ? shell(exchange) : visit(exchange))
        .cast(Object.class);
  }

  Mono<Shell> shell(ServerWebExchange exchange) {
    return Shell.of(exchange, demo);
  }

  private Mono<Visit> visit(ServerWebExchange exchange) {
    return exchange
        .<Authentication>getPrincipal()
        .mapNotNull(Authentication::getPrincipal)
        .cast(Caller.class)
        .single()
        .flatMap(caller -> visit(exchange, caller));
  }

  private Mono<Visit> visit(ServerWebExchange exchange, Caller caller) {
    Api api = new Api(gateway, caller, exchange.getRequest());
    String named =
        exchange
            .<Map<String, String>>getAttributeOrDefault(
                HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE, Map.of())
            .get("cluster");
    return Mono.zip(
            shell(exchange),
            api.all(Link.to("/clusters"), Visit.Cluster.class).collectList(),
            exchange.getFormData())
        .map(
            parts -> {
              List<Visit.Cluster> all = parts.getT2();
              Visit.Cluster cluster = pick(all, named);
              Visit visit =
                  new Visit(
                      exchange,
                      parts.getT1(),
                      caller,
                      api,
                      all,
                      cluster,
                      parts.getT3(),
                      clock.instant());
              exchange.getAttributes().put(ATTRIBUTE, visit);
              if (named != null && cluster == null) {
                throw Refusal.notFound(
                    "There is no cluster " + BadRecordException.quote(named) + ".");
              }
              return visit;
            });
  }

  private static Visit.@Nullable Cluster pick(List<Visit.Cluster> all, @Nullable String named) {
    return all.stream()
        .filter(cluster -> named == null || cluster.name().equals(named))
        .findFirst()
        .orElse(null);
  }
}
