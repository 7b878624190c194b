package org.jobverdict.service.nodes;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jobverdict.facts.node.read.NodeReader;
import org.jobverdict.service.web.Bodies;
import org.jobverdict.service.web.Refusal;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Reads snapshots from requests, within the limits of size and memory. */
@Component
class SnapshotBodies {
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);

  /** A text takes a few times its size while it is read. */
  private final long budget = Math.max(NodeReader.MAX_BYTES, Runtime.getRuntime().maxMemory() / 16);

  private final AtomicLong inUse = new AtomicLong();

  /**
   * Unpacks the body, whatever its content type, and keeps its share of memory until the work ends.
   */
  <T> Mono<T> read(ServerHttpRequest request, Function<byte[], Mono<T>> work) {
    if (request.getHeaders().getContentLength() > NodeReader.MAX_BYTES) {
      return Mono.error(tooLarge());
    }
    return Mono.using(
        Share::new,
        share ->
            Bodies.of(request, IDLE_TIMEOUT)
                .map(SnapshotBodies::take)
                .doOnNext(bytes -> share.grow(bytes.length))
                .collect(ByteArrayOutputStream::new, ByteArrayOutputStream::writeBytes)
                .publishOn(Schedulers.parallel())
                .flatMap(
                    sent -> {
                      byte[] raw = Gzip.unpack(sent.toByteArray(), NodeReader.MAX_BYTES);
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

  private static Refusal tooLarge() {
    return Refusal.tooLarge(
        "The snapshot is larger than the limit of "
            + NodeReader.MAX_BYTES
            + " bytes, as sent or unpacked; send sinfo's output, or split it by nodes.");
  }

  /** One request's part of the budget. */
  private final class Share {
    private long bytes;
    private boolean closed;

    synchronized void grow(long more) {
      if (bytes + more > NodeReader.MAX_BYTES) {
        throw tooLarge();
      }
      if (!closed) {
        bytes += more;
        if (inUse.addAndGet(more) > budget) {
          throw Refusal.busy("Other snapshots are taking the memory that this one needs.");
        }
      }
    }

    synchronized void close() {
      closed = true;
      inUse.addAndGet(-bytes);
    }
  }
}
