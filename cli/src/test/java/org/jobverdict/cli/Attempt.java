package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/**
 * A request of {@link LimitsTest}, and its answer.
 *
 * @param route a method and a path, in which CLUSTER stands for a cluster of the attempt's own
 * @param words part of the answer
 */
record Attempt(String what, String route, Supplier<byte[]> body, int status, String words) {
  static final int MIB = 1 << 20;

  /** Attempts at one route. */
  record Route(String route) {
    Attempt text(String what, Supplier<String> body, int status, String words) {
      return new Attempt(what, route, () -> body.get().getBytes(UTF_8), status, words);
    }

    Attempt bytes(String what, Supplier<byte[]> body, int status, String words) {
      return new Attempt(what, route, body, status, words);
    }
  }

  static Attempt get(String what, String path, int status, String words) {
    return new Route("GET " + path).text(what, () -> "", status, words);
  }

  /** The pieces for 1 to that count. */
  static String each(int count, String separator, IntFunction<String> piece) {
    return IntStream.rangeClosed(1, count).mapToObj(piece).collect(Collectors.joining(separator));
  }

  /** A text with its middle repeated, gzipped without ever being whole in this process. */
  static byte[] packed(String head, String middle, int times, String tail) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new QuickGzip(bytes)) {
      int together = Math.max(1, (1 << 16) / middle.length());
      byte[] block = middle.repeat(together).getBytes(UTF_8);
      out.write(head.getBytes(UTF_8));
      for (int i = 0; i < times / together; i++) {
        out.write(block);
      }
      out.write((middle.repeat(times % together) + tail).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public String toString() {
    return what;
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, 1 << 16);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
