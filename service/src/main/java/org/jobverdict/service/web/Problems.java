package org.jobverdict.service.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import org.jobverdict.service.database.Outages;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.webflux.error.ErrorWebExceptionHandler;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Answers every failure with an RFC 9457 problem document. */
@Component
@Order(-2)
final class Problems implements ErrorWebExceptionHandler {
  private static final Logger LOG = LoggerFactory.getLogger(Problems.class);
  private static final int MAX_DETAIL = 2000;
  private static final Set<HttpStatus> PASSING =
      Set.of(HttpStatus.REQUEST_TIMEOUT, HttpStatus.TOO_MANY_REQUESTS);
  private static final Set<HttpStatus> DENIED =
      Set.of(HttpStatus.UNAUTHORIZED, HttpStatus.FORBIDDEN);

  private final JsonMapper json;

  Problems(JsonMapper json) {
    this.json = json;
  }

  /** The document itself. */
  record Problem(String type, String title, int status, String detail, String instance) {}

  @Override
  public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
    ServerHttpRequest request = exchange.getRequest();
    ServerHttpResponse response = exchange.getResponse();
    if (response.isCommitted()) {
      // Only a broken connection can still tell the caller that the answer is not whole.
      return Mono.error(Outages.isOutage(failure) ? Outages.away() : failure);
    }
    Refusal refusal = Faults.explain(failure, request);
    if (refusal == null) {
      if (!(failure instanceof AbortedException)) {
        LOG.error("{} {} failed", request.getMethod(), request.getPath(), failure);
      }
      refusal =
          new Refusal(
              HttpStatus.INTERNAL_SERVER_ERROR,
              "This is a fault in jobverdict; the service's log has the cause.");
    }
    boolean influx = InfluxPaths.include(request);
    // Telegraf drops its batch on any 4xx from InfluxDB 1, so what may pass must be none.
    HttpStatus status =
        influx && PASSING.contains(refusal.status())
            ? HttpStatus.SERVICE_UNAVAILABLE
            : refusal.status();
    HttpHeaders headers = response.getHeaders();
    headers.clearContentHeaders();
    if (failure instanceof ErrorResponse described) {
      headers.putAll(described.getHeaders());
    }
    if (status == HttpStatus.UNAUTHORIZED) {
      // Never Basic: a browser would keep the password, and send it with forged requests.
      headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    } else if (status == HttpStatus.TOO_MANY_REQUESTS || status == HttpStatus.SERVICE_UNAVAILABLE) {
      headers.set(HttpHeaders.RETRY_AFTER, Long.toString(refusal.retryAfterSeconds()));
    }
    response.setStatusCode(status);
    String detail = String.valueOf(refusal.getMessage());
    if (DENIED.contains(status) && InfluxPaths.isTelegrafV1(request)) {
      // It keeps its batch for a better token only if the answer is not JSON.
      return send(response, new MediaType(MediaType.TEXT_PLAIN, UTF_8), detail.getBytes(UTF_8));
    }
    Problem problem =
        new Problem(
            "about:blank",
            status.getReasonPhrase(),
            status.value(),
            detail.length() > MAX_DETAIL ? detail.substring(0, MAX_DETAIL) + "…" : detail,
            request.getPath().value());
    ObjectNode document = json.valueToTree(problem);
    if (influx) {
      // Where clients of InfluxDB 1 and 2 look for the text to log.
      document
          .put("error", problem.detail())
          .put("message", problem.detail())
          .put("code", problem.title());
    }
    refusal.members().forEach(document::putPOJO);
    return send(response, MediaType.APPLICATION_PROBLEM_JSON, json.writeValueAsBytes(document));
  }

  private static Mono<Void> send(ServerHttpResponse response, MediaType type, byte[] body) {
    response.getHeaders().setContentType(type);
    return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
  }
}
