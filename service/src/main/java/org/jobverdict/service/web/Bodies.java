package org.jobverdict.service.web;

import java.time.Duration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The bodies of requests that send a file. */
public final class Bodies {
  private Bodies() {}

  /** Fails with 408 once nothing has arrived for that long. */
  public static Flux<DataBuffer> of(ServerHttpRequest request, Duration idle) {
    return request
        .getBody()
        .timeout(
            idle,
            Mono.error(
                () -> new Refusal(HttpStatus.REQUEST_TIMEOUT, "The body stopped arriving.")));
  }
}
