package org.jobverdict.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs outside programs. All files go under {@code java.io.tmpdir}, which the script removes. */
final class Programs {
  private Programs() {}

  /** What it printed. Fails if it does. */
  static String run(Map<String, String> environment, List<String> command)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(environment);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(command + " failed: " + output);
    }
    return output;
  }

  /** Waits until a server's log has a match, and gives its first group. */
  static String await(Process server, Path log, String pattern)
      throws IOException, InterruptedException {
    while (server.isAlive()) {
      Optional<String> found = find(pattern, Files.readString(log));
      if (found.isPresent()) {
        return found.get();
      }
      Thread.sleep(200);
    }
    throw new IllegalStateException("A server ended: " + Files.readString(log));
  }

  static Optional<String> find(String pattern, String text) {
    Matcher match = Pattern.compile(pattern).matcher(text);
    return match.find() ? Optional.of(match.group(1)) : Optional.empty();
  }

  static double figure(String pattern, String text) {
    return Double.parseDouble(
        find(pattern, text).orElseThrow(() -> new IllegalStateException(pattern + " in " + text)));
  }
}
