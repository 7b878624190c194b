package org.jobverdict.console.frame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import org.jobverdict.service.database.Outages;
import org.jobverdict.service.web.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.web.server.firewall.ServerExchangeRejectedException;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;

/** Answers a page's failure with a page, ahead of the API's problem documents. */
@Component
@Order(-3)
public final class ErrorPages implements WebExceptionHandler {
  private static final Logger LOG = LoggerFactory.getLogger(ErrorPages.class);

  private final Visits visits;

  /** Why a page could not be shown. */
  public record Failure(String template, String title, String detail) implements Page {}

  ErrorPages(Visits visits) {
    this.visits = visits;
  }

  @Override
  public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
    ServerHttpResponse response = exchange.getResponse();
    if (response.isCommitted() || !Paths.isPage(exchange.getRequest())) {
      return Mono.error(failure);
    }
    Refusal refusal = explain(exchange, failure);
    String title = title(refusal.status());
    String detail = String.valueOf(refusal.getMessage());
    Visit visit = exchange.getAttribute(Visits.ATTRIBUTE);
    Mono<ResponseEntity<String>> page =
        visit == null
            ? visits
                .shell(exchange)
                .map(
                    shell ->
                        shell.show(
                            refusal.status(), new Failure("frame/bareFailure.jte", title, detail)))
            : Mono.just(
                visit.show(refusal.status(), new Failure("frame/failure.jte", title, detail)));
    return page.flatMap(
        answer -> {
          response.setStatusCode(answer.getStatusCode());
          response.getHeaders().clearContentHeaders();
          response.getHeaders().putAll(answer.getHeaders());
          byte[] html = requireNonNull(answer.getBody()).getBytes(UTF_8);
          return response.writeWith(Mono.just(response.bufferFactory().wrap(html)));
        });
  }

  private static Refusal explain(ServerWebExchange exchange, Throwable failure) {
    if (failure instanceof Refusal refusal) {
      return refusal;
    }
    if (Outages.isOutage(failure)) {
      return new Refusal(
          HttpStatus.SERVICE_UNAVAILABLE, "The database is not available; try again shortly.");
    }
    if (failure instanceof ResponseStatusException known
        && known.getStatusCode().is4xxClientError()) {
      return new Refusal(
          HttpStatus.valueOf(known.getStatusCode().value()),
          "Check the address, or what was sent.");
    }
    if (failure instanceof ServerExchangeRejectedException) {
      return Refusal.badRequest("The address has a character that no page has.");
    }
    LOG.error(
        "{} {} failed",
        exchange.getRequest().getMethod(),
        exchange.getRequest().getPath(),
        failure);
    return new Refusal(
        HttpStatus.INTERNAL_SERVER_ERROR,
        "This is a fault in jobverdict; the service's log has the cause.");
  }

  private static String title(HttpStatus status) {
    return switch (status) {
      case NOT_FOUND -> "Not found";
      case FORBIDDEN -> "Not allowed";
      default -> status.is4xxClientError() ? "That did not work" : "The page could not be loaded";
    };
  }
}
