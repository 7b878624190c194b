package org.jobverdict.service.web;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Reads one kind of body into memory, within the limits of size and memory. Thread-safe. */
public final class WholeBodies {
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);

  private final String noun;
  private final int maxBytes;
  private final String advice;
  private final long budget;
  private final AtomicLong inUse = new AtomicLong();

  /** The noun names such a body, and the advice says what to do with one that is too large. */
  public WholeBodies(String noun, int maxBytes, String advice) {
    this.noun = noun;
    this.maxBytes = maxBytes;
    this.advice = advice;
    // A text takes a few times its size while it is read.
    budget = Math.max(maxBytes, Runtime.getRuntime().maxMemory() / 16);
  }

  /**
   * Unpacks the body, whatever its content type, and keeps its share of memory until the work ends.
   */
  public <T> Mono<T> read(ServerHttpRequest request, Function<byte[], Mono<T>> work) {
    if (request.getHeaders().getContentLength() > maxBytes) {
      return Mono.error(tooLarge());
    }
    return Mono.using(
        Share::new,
        share ->
            Bodies.of(request, IDLE_TIMEOUT)
                .map(WholeBodies::take)
                .doOnNext(bytes -> share.grow(bytes.length))
                .collect(ByteArrayOutputStream::new, ByteArrayOutputStream::writeBytes)
                .publishOn(Schedulers.parallel())
                .flatMap(
                    sent -> {
                      byte[] raw = Gzip.unpack(sent.toByteArray(), maxBytes);
                      share.grow(raw.length - sent.size());
                      return work.apply(raw);
                    }),
        Share::close);
  }

  private static byte[] take(DataBuffer buffer) {
    byte[] bytes = new byte[buffer.readableByteCount()];
    DataBufferUtils.release(buffer.read(bytes));
    return bytes;
  }

  private Refusal tooLarge() {
    return Refusal.tooLarge(
        "The %s is larger than the limit of %d bytes, as sent or unpacked; %s."
            .formatted(noun, maxBytes, advice));
  }

  /** One request's part of the budget. */
  private final class Share {
    private long bytes;
    private boolean closed;

    synchronized void grow(long more) {
      if (bytes + more > maxBytes) {
        throw tooLarge();
      }
      if (!closed) {
        bytes += more;
        if (inUse.addAndGet(more) > budget) {
          throw Refusal.busy("Other " + noun + "s are taking the memory that this one needs.");
        }
      }
    }

    synchronized void close() {
      closed = true;
      inUse.addAndGet(-bytes);
    }
  }
}
