package org.jobverdict.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jobverdict.sample.History;

/** Files of one invented history. It ends shortly before today, as pages show recent days. */
final class Dumps {
  static final long LAST_NUMBER = 600_000_000;

  private final Instant end = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(3));

  Instant end() {
    return end;
  }

  /** The jobs that come before the newest {@code skipped}. The caller may delete the file. */
  Path file(int skipped, int jobs) throws IOException {
    Path file = Path.of(System.getProperty("java.io.tmpdir"), skipped + "-" + jobs + ".psv");
    if (!Files.exists(file)) {
      try (Writer out = Files.newBufferedWriter(file)) {
        new History(LAST_NUMBER, end).write(LAST_NUMBER - skipped - jobs + 1, jobs, out);
      }
    }
    return file;
  }
}
