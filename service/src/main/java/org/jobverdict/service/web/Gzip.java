package org.jobverdict.service.web;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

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

  /** The bytes themselves unless they are gzip. Unpacking stops one byte past the limit. */
  public static byte[] unpack(byte[] bytes, int limit) {
    if (bytes.length < 2
        || ((bytes[0] & 0xff) | (bytes[1] & 0xff) << 8) != GZIPInputStream.GZIP_MAGIC) {
      return bytes;
    }
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes), 1 << 16)) {
      return in.readNBytes(limit + 1);
    } catch (IOException e) {
      throw Refusal.unprocessable("The body is a gzip file that is cut off or damaged.");
    }
  }
}
