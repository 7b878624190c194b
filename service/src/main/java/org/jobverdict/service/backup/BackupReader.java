package org.jobverdict.service.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jobverdict.facts.text.BadRecordException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads what {@link BackupWriter} wrote, in constant memory, and refuses anything else. */
final class BackupReader {
  private static final int LONGEST_JSON = 4 << 20;
  private static final byte[] END_OF_ROWS = BackupWriter.END_OF_ROWS.getBytes(UTF_8);
  private static final byte[] SIGNATURE = BackupWriter.SIGNATURE.getBytes(UTF_8);
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES).build();

  private final InputStream in;
  private final Manifest manifest;
  private final byte[] buffer = new byte[BackupWriter.BUFFER];
  private int position;
  private int limit;

  BackupReader(InputStream source) throws IOException {
    try {
      in = new GZIPInputStream(source, BackupWriter.BUFFER);
    } catch (ZipException | EOFException e) {
      throw foreign();
    }
    if (!skip(SIGNATURE)) {
      throw foreign();
    }
    if (!skip((BackupWriter.FORMAT + "\n").getBytes(UTF_8))) {
      throw new BackupException(
          "The backup is in the format of a newer release of jobverdict; restore it with that one.");
    }
    manifest = json(Manifest.class);
  }

  Manifest manifest() {
    return manifest;
  }

  /** Hands on the next table's rows, and gives their number once their tally is seen to hold. */
  long rows(Manifest.Table table, OutputStream target) throws IOException {
    CheckedOutputStream checked = new CheckedOutputStream(target, new CRC32C());
    long rows = 0;
    while (!skip(END_OF_ROWS)) {
      line(checked, Long.MAX_VALUE);
      rows++;
    }
    if (!json(Manifest.Tally.class)
        .equals(new Manifest.Tally(rows, checked.getChecksum().getValue()))) {
      throw BackupException.damaged(
          "the rows of " + BadRecordException.quote(table.name()) + " fail their checksum");
    }
    return rows;
  }

  /** After the last table. Reaching the end has gzip test its checksum of the whole. */
  void finish() throws IOException {
    if (has(1)) {
      throw BackupException.damaged("it goes on after its last table");
    }
  }

  /** Reads the rest, so that damage is told as such and not by what it led to. */
  void requireUndamaged() throws IOException {
    while (has(1)) {
      position = limit;
    }
  }

  private <T> T json(Class<T> type) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    line(line, LONGEST_JSON);
    T value;
    try {
      value = JSON.readValue(line.toByteArray(), type);
    } catch (JacksonException e) {
      value = null;
    }
    if (value == null) {
      throw BackupException.damaged("its manifest cannot be read");
    }
    return value;
  }

  private void line(OutputStream target, long longest) throws IOException {
    for (long length = 0; length <= longest; ) {
      if (!has(1)) {
        throw cutShort();
      }
      int end = position;
      while (end < limit - 1 && buffer[end] != '\n') {
        end++;
      }
      target.write(buffer, position, end + 1 - position);
      length += end + 1 - position;
      position = end + 1;
      if (buffer[end] == '\n') {
        return;
      }
    }
    throw BackupException.damaged("its manifest is over 4 MiB");
  }

  private boolean skip(byte[] expected) throws IOException {
    int length = expected.length;
    boolean found =
        has(length) && Arrays.equals(buffer, position, position + length, expected, 0, length);
    position += found ? length : 0;
    return found;
  }

  /** Whether so many bytes are left, which are then in the buffer. */
  private boolean has(int count) throws IOException {
    if (limit - position < count) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
      try {
        limit += in.readNBytes(buffer, limit, buffer.length - limit);
      } catch (EOFException e) {
        throw cutShort();
      } catch (ZipException e) {
        throw BackupException.damaged("it fails gzip's checks");
      }
    }
    return limit - position >= count;
  }

  private static BackupException cutShort() {
    return BackupException.damaged("it is cut short");
  }

  private static BackupException foreign() {
    return new BackupException("This is not a backup of jobverdict; nothing was restored.");
  }
}
