package org.jobverdict.service.web;

import java.util.concurrent.Semaphore;
import org.jobverdict.service.database.DatabaseWatch;
import org.jobverdict.service.settings.Section;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Turns requests away before any work is done: when there are too many, or no database. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class Admission implements WebFilter {
  private final Semaphore places;
  private final DatabaseWatch database;

  /** How many requests may be in flight, open streams among them. */
  @Section("jobverdict")
  record Settings(@DefaultValue("512") int maxRequests) {
    Settings {
      if (maxRequests < 1) {
        throw new IllegalArgumentException("max-requests must be at least 1");
      }
    }
  }

  Admission(Settings settings, DatabaseWatch database) {
    this.places = new Semaphore(settings.maxRequests());
    this.database = database;
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    ServerHttpRequest request = exchange.getRequest();
    String path = request.getPath().pathWithinApplication().value();
    if (path.contains("%00") || String.valueOf(request.getURI().getRawQuery()).contains("%00")) {
      return Mono.error(Refusal.badRequest("The path or a parameter holds a NUL character."));
    }
    // Monitoring matters most when the service is in trouble.
    if (path.equals("/actuator/health") || path.equals("/actuator/prometheus")) {
      return chain.filter(exchange);
    }
    if (!places.tryAcquire()) {
      return Mono.error(Refusal.busy("Too many requests are in progress; try again shortly."));
    }
    Mono<Void> work = Mono.defer(() -> chain.filter(exchange));
    return (path.startsWith("/api/") ? database.guard(work) : work)
        .doFinally(signal -> places.release());
  }
}
