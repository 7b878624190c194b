package org.jobverdict.service.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes the format of backups, which is gzipped text: a line that names the format, the {@link
 * Manifest} as a line of JSON, and for each table its rows as COPY spells them, the line {@code
 * \.}, and its tally as a line of JSON. COPY's text is the same in every version of PostgreSQL.
 */
final class BackupWriter {
  static final String SIGNATURE = "jobverdict backup, format ";
  static final int FORMAT = 1;
  static final String END_OF_ROWS = "\\.\n";
  static final int BUFFER = 1 << 16;

  private final OutputStream out;
  private final CRC32C checksum = new CRC32C();
  private long rows;

  BackupWriter(OutputStream target, Manifest manifest) throws IOException {
    out = new BufferedOutputStream(new QuickGzip(CloseShieldOutputStream.wrap(target)), BUFFER);
    write(SIGNATURE + FORMAT + "\n" + JsonMapper.shared().writeValueAsString(manifest) + "\n");
  }

  /** A whole line. */
  void row(byte[] line) throws IOException {
    out.write(line);
    checksum.update(line);
    rows++;
  }

  /** Gives the number of its rows. */
  long endTable() throws IOException {
    Manifest.Tally tally = new Manifest.Tally(rows, checksum.getValue());
    write(END_OF_ROWS + JsonMapper.shared().writeValueAsString(tally) + "\n");
    checksum.reset();
    rows = 0;
    return tally.rows();
  }

  /** Without this the output is no whole gzip stream, so a backup that broke off shows as one. */
  void finish() throws IOException {
    out.close();
  }

  private void write(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }

  /** Compressing is most of a backup's time, for which the snapshot holds vacuuming back. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream target) throws IOException {
      super(target, BUFFER);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
