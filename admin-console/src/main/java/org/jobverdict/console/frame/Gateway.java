package org.jobverdict.console.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jobverdict.service.access.Caller;
import org.reactivestreams.Publisher;
import org.springframework.context.ApplicationContext;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.AbstractServerHttpResponse;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.server.adapter.WebHttpHandlerBuilder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/**
 * Hands requests to the API within this process, in the name of whoever is signed in. So a page can
 * show and change only what the API would let that caller, with the same checks and audit.
 */
@Component
final class Gateway {
  private static final String ROOT = "http://console/api/v1";

  private final Supplier<HttpHandler> api;

  /** Of the visitor's request, only the address of the peer is passed on. */
  record Call(
      Caller caller,
      ServerHttpRequest visit,
      HttpMethod method,
      Link link,
      HttpHeaders headers,
      Flux<DataBuffer> body) {

    ServerHttpRequest request() {
      ServerHttpRequest bare =
          visit
              .mutate()
              .method(method)
              .uri(URI.create(ROOT + link))
              .contextPath("")
              .headers(
                  own -> {
                    List.copyOf(own.headerNames()).forEach(own::remove);
                    own.addAll(headers);
                  })
              .build();
      return new ServerHttpRequestDecorator(bare) {
        @Override
        public Flux<DataBuffer> getBody() {
          return body;
        }
      };
    }
  }

  /** A whole answer. */
  record Answer(int status, String body) {}

  Gateway(ApplicationContext context) {
    api = SingletonSupplier.of(() -> WebHttpHandlerBuilder.applicationContext(context).build());
  }

  /** Streams the answer into a response. */
  Mono<Void> relay(Call call, ServerHttpResponse response) {
    return Mono.defer(() -> api.get().handle(call.request(), response))
        .contextWrite(context -> Context.of(Caller.class, call.caller()));
  }

  <T> Mono<T> ask(Call call, Function<Answer, T> reader) {
    return Mono.defer(
        () -> {
          Collected response = new Collected();
          return relay(call, response)
              .then(Mono.fromSupplier(() -> reader.apply(response.answer())));
        });
  }

  private static final class Collected extends AbstractServerHttpResponse {
    private volatile String body = "";

    Collected() {
      super(DefaultDataBufferFactory.sharedInstance);
    }

    Answer answer() {
      HttpStatusCode status = getStatusCode();
      return new Answer(status == null ? 200 : status.value(), body);
    }

    @Override
    protected Mono<Void> writeWithInternal(Publisher<? extends DataBuffer> parts) {
      return DataBufferUtils.join(parts)
          .doOnNext(
              whole -> {
                body = whole.toString(UTF_8);
                DataBufferUtils.release(whole);
              })
          .then();
    }

    @Override
    protected Mono<Void> writeAndFlushWithInternal(
        Publisher<? extends Publisher<? extends DataBuffer>> parts) {
      return writeWithInternal(Flux.from(parts).concatMap(part -> part));
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // Spring declares it so.
    public <T> T getNativeResponse() {
      throw new IllegalStateException("there is no connection");
    }

    @Override
    protected void applyStatusCode() {}

    @Override
    protected void applyHeaders() {}

    @Override
    protected void applyCookies() {}
  }
}
