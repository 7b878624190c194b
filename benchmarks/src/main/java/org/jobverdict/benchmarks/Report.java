package org.jobverdict.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Prints figures, and stops a run whose work was not really done. */
final class Report {
  private Report() {}

  static void machine() throws IOException {
    line(
        "%d cores,%s; Java %s; load %s",
        Runtime.getRuntime().availableProcessors(),
        Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
            .filter(line -> line.startsWith("model name"))
            .map(line -> line.substring(line.indexOf(':') + 1))
            .findFirst()
            .orElse(""),
        Runtime.version(),
        Files.readString(Path.of("/proc/loadavg")).substring(0, 4));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  static void line(String format, Object... figures) {
    System.out.println(String.format(Locale.ROOT, format, figures));
  }

  static void rate(String work, long jobs, double seconds) {
    line("  %-48s %7.2f s %,10.0f jobs/s", work, seconds, jobs / seconds);
  }

  static void ratio(double figure, double baseline) {
    line("  %-48s %7.2f", "ratio", figure / baseline);
  }

  static double since(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }

  static void expect(String what, long found, long wanted) {
    if (found != wanted) {
      throw new IllegalStateException("There are " + found + " " + what + ", not " + wanted);
    }
  }
}
