package org.jobverdict.service.web;

import java.io.IOException;
import java.time.Duration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The bodies of requests that send a file. */
public final class Bodies {
  private Bodies() {}

  public static Refusal brokenOff() {
    return Refusal.badRequest("The body broke off before its end; nothing was stored.");
  }

  /** Fails with 408 once nothing has arrived for that long, and with 400 at a reset. */
  public static Flux<DataBuffer> of(ServerHttpRequest request, Duration idle) {
    return request
        .getBody()
        .timeout(
            idle,
            Mono.error(() -> new Refusal(HttpStatus.REQUEST_TIMEOUT, "The body stopped arriving.")))
        .onErrorMap(IOException.class, reset -> brokenOff());
  }

  /** Releases the buffer. */
  public static byte[] take(DataBuffer buffer) {
    byte[] bytes = new byte[buffer.readableByteCount()];
    DataBufferUtils.release(buffer.read(bytes));
    return bytes;
  }
}
