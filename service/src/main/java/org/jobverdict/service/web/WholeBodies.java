package org.jobverdict.service.web;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Reads one kind of body into memory, within the limits of size and memory. Thread-safe. */
public final class WholeBodies {
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);
  private static final int PIECE_BYTES = 1 << 16;

  /** What an array costs beside its content. */
  private static final int OVERHEAD_BYTES = 32;

  private final BodyMemory memory;
  private final String noun;
  private final int maxBytes;
  private final String advice;

  /** The noun names such a body, and the advice says what to do with one that is too large. */
  public WholeBodies(BodyMemory memory, String noun, int maxBytes, String advice) {
    this.memory = memory;
    this.noun = noun;
    this.maxBytes = maxBytes;
    this.advice = advice;
  }

  /**
   * Unpacks the body, whatever its content type, and keeps its share of memory until the work ends.
   * The share covers the body and one copy of it. The work tells its second argument of each
   * further need in bytes, which throws a {@link Refusal} if there is no room.
   */
  public <T> Mono<T> read(
      ServerHttpRequest request, BiFunction<byte[], LongConsumer, Mono<T>> work) {
    if (request.getHeaders().getContentLength() > maxBytes) {
      return Mono.error(tooLarge());
    }
    return Mono.using(
        () -> memory.new Share(noun, advice),
        share ->
            Bodies.of(request, IDLE_TIMEOUT)
                .map(Bodies::take)
                .collect(() -> new Pieces(share), Pieces::add)
                .publishOn(Schedulers.parallel())
                .flatMap(sent -> work.apply(unpack(sent.join(), share), share::grow)),
        BodyMemory.Share::close);
  }

  private byte[] unpack(byte[] sent, BodyMemory.Share share) {
    if (sent.length < 2
        || ((sent[0] & 0xff) | (sent[1] & 0xff) << 8) != GZIPInputStream.GZIP_MAGIC) {
      return sent;
    }
    Pieces raw = new Pieces(share);
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(sent), PIECE_BYTES)) {
      for (byte[] piece = in.readNBytes(PIECE_BYTES);
          piece.length > 0;
          piece = in.readNBytes(PIECE_BYTES)) {
        raw.add(piece);
      }
    } catch (IOException e) {
      throw Refusal.unprocessable("The body is a gzip file that is cut off or damaged.");
    }
    return raw.join();
  }

  private Refusal tooLarge() {
    return Refusal.tooLarge(
        "The %s is larger than the limit of %d bytes, as sent or unpacked; %s."
            .formatted(noun, maxBytes, advice));
  }

  /** Unlike an array that doubles, it never takes more than twice the size of its content. */
  private final class Pieces {
    private final BodyMemory.Share share;
    private final List<byte[]> pieces = new ArrayList<>();
    private int size;

    Pieces(BodyMemory.Share share) {
      this.share = share;
    }

    void add(byte[] piece) {
      if (piece.length > maxBytes - size) {
        throw tooLarge();
      }
      share.grow(2L * piece.length + OVERHEAD_BYTES);
      pieces.add(piece);
      size += piece.length;
    }

    /** Lets go of the pieces. */
    byte[] join() {
      ByteBuffer whole = ByteBuffer.allocate(size);
      pieces.forEach(whole::put);
      pieces.clear();
      return whole.array();
    }
  }
}
