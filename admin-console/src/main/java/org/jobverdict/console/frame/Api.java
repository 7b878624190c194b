package org.jobverdict.console.frame;

import java.util.List;
import org.jobverdict.service.access.Caller;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The API, as one visitor may use it. Links leave out /api/v1. An answer is read into a record with
 * the fields that a page needs, and any but a 2xx fails with an {@link ApiRefusal}.
 */
public final class Api {
  public static final JsonMapper JSON =
      JsonMapper.builder().disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES).build();

  private static final int LARGEST_PAGE = 1000;

  private final Gateway gateway;
  private final Caller caller;
  private final ServerHttpRequest visit;

  Api(Gateway gateway, Caller caller, ServerHttpRequest visit) {
    this.gateway = gateway;
    this.caller = caller;
    this.visit = visit;
  }

  public <T> Mono<T> get(Link link, Class<T> type) {
    return send(HttpMethod.GET, link, null, type);
  }

  /** Empty for 404, and for 403, which is how a part that this role may not see is left out. */
  public <T> Mono<T> find(Link link, Class<T> type) {
    return get(link, type)
        .onErrorComplete(
            e ->
                e instanceof ApiRefusal refusal
                    && List.of(403, 404).contains(refusal.status().value()));
  }

  /** One page. */
  public <T> Mono<Items<T>> list(Link link, Class<T> type) {
    return call(
        HttpMethod.GET,
        link,
        null,
        JSON.getTypeFactory().constructParametricType(Items.class, type));
  }

  /** Every item, read a page at a time as they are taken. */
  public <T> Flux<T> all(Link link, Class<T> type) {
    Link large = link.with("limit", LARGEST_PAGE);
    return list(large, type)
        .expand(
            page ->
                page.next() == null ? Mono.empty() : list(large.with("cursor", page.next()), type))
        .concatMapIterable(Items::items, 1);
  }

  /** With a JSON body, or none for null. An answer without a body is read as {@code {}}. */
  public <T> Mono<T> send(HttpMethod method, Link link, @Nullable Object body, Class<T> type) {
    return call(method, link, body, JSON.constructType(type));
  }

  public Mono<JsonNode> send(HttpMethod method, Link link, @Nullable Object body) {
    return send(method, link, body, JsonNode.class);
  }

  private <T> Mono<T> call(HttpMethod method, Link link, @Nullable Object body, JavaType type) {
    HttpHeaders headers = new HttpHeaders();
    headers.setAccept(List.of(MediaType.APPLICATION_JSON));
    Flux<DataBuffer> bytes = Flux.empty();
    if (body != null) {
      headers.setContentType(MediaType.APPLICATION_JSON);
      bytes =
          Flux.defer(
              () ->
                  Flux.just(
                      DefaultDataBufferFactory.sharedInstance.wrap(JSON.writeValueAsBytes(body))));
    }
    return gateway.ask(
        new Gateway.Call(caller, visit, method, link, headers, bytes),
        answer -> {
          if (answer.status() >= 300) {
            throw new ApiRefusal(answer.status(), JSON.readTree(answer.body()));
          }
          return JSON.<T>readValue(answer.body().isEmpty() ? "{}" : answer.body(), type);
        });
  }
}
