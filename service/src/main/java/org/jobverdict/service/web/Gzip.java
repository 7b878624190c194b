package org.jobverdict.service.web;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/** Packs and unpacks bodies. */
public final class Gzip {
  private Gzip() {}

  public static byte[] pack(byte[] raw) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed, 1 << 16)) {
      out.write(raw);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  /** Unpacks a piece at a time, as the subscriber asks. */
  public static Flux<DataBuffer> stream(byte[] packed) {
    return DataBufferUtils.readInputStream(
            () -> new GZIPInputStream(new ByteArrayInputStream(packed)),
            DefaultDataBufferFactory.sharedInstance,
            1 << 16)
        .subscribeOn(Schedulers.parallel());
  }
}
