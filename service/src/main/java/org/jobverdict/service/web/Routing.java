package org.jobverdict.service.web;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.webflux.autoconfigure.WebFluxRegistrations;
import org.springframework.http.server.PathContainer.PathSegment;
import org.springframework.stereotype.Component;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.reactive.result.method.RequestMappingInfo;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.pattern.PathPattern;

/**
 * Finds a request's route without trying all conditions of all routes, which took a third of the
 * time of a small request. Unless exactly one route fits, Spring's own search decides.
 */
@Component
final class Routing implements WebFluxRegistrations {
  @Override
  public RequestMappingHandlerMapping getRequestMappingHandlerMapping() {
    return new Mapping();
  }

  /** {@code words} are the segments of its pattern; null where they rule nothing out. */
  private record Route(
      RequestMappingInfo info, HandlerMethod method, @Nullable List<String> words) {
    static Route of(Map.Entry<RequestMappingInfo, HandlerMethod> route) {
      Set<PathPattern> patterns = route.getKey().getPatternsCondition().getPatterns();
      String pattern = patterns.size() == 1 ? patterns.iterator().next().getPatternString() : "";
      boolean plain = pattern.matches("(/([\\w.-]+|\\{\\w+}))+");
      return new Route(
          route.getKey(),
          route.getValue(),
          plain ? List.of(pattern.substring(1).split("/", -1)) : null);
    }

    boolean mayFit(List<String> segments) {
      if (words == null) {
        return true;
      }
      boolean fits = words.size() == segments.size();
      for (int i = words.size() - 1; fits && i >= 0; i--) {
        fits = words.get(i).charAt(0) == '{' || words.get(i).equals(segments.get(i));
      }
      return fits;
    }
  }

  private static final class Mapping extends RequestMappingHandlerMapping {
    private List<Route> routes = List.of();

    @Override
    protected void handlerMethodsInitialized(Map<RequestMappingInfo, HandlerMethod> all) {
      routes = all.entrySet().stream().map(Route::of).toList();
    }

    @Override
    protected @Nullable HandlerMethod lookupHandlerMethod(ServerWebExchange exchange)
        throws Exception {
      List<Route> fitting = fitting(exchange);
      if (fitting.size() != 1 || CorsUtils.isPreFlightRequest(exchange.getRequest())) {
        return super.lookupHandlerMethod(exchange);
      }
      Route route = fitting.get(0);
      handleMatch(route.info(), route.method(), exchange);
      return route.method();
    }

    private List<Route> fitting(ServerWebExchange exchange) {
      List<String> segments =
          exchange.getRequest().getPath().pathWithinApplication().elements().stream()
              .filter(PathSegment.class::isInstance)
              .map(segment -> ((PathSegment) segment).valueToMatch())
              .toList();
      List<Route> fitting = new ArrayList<>();
      for (Route route : routes) {
        RequestMappingInfo match =
            route.mayFit(segments) ? getMatchingMapping(route.info(), exchange) : null;
        if (match != null) {
          fitting.add(new Route(match, route.method(), null));
        }
      }
      return fitting;
    }
  }
}
