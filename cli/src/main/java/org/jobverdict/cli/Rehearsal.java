package org.jobverdict.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;

/**
 * Runs the everyday commands on a few invented jobs, and prints nothing. The launcher has Java list
 * the classes that this loads, and archives them for a quicker start.
 */
final class Rehearsal {
  private static final List<String> COMMANDS =
      List.of(
          "evaluate -",
          "evaluate --format json --timezone UTC -",
          "evaluate --format csv -",
          "explain 410057 -",
          "report -");

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    OutputStream nowhere = OutputStream.nullOutputStream();
    for (String command : COMMANDS) {
      try (InputStream jobs =
          Objects.requireNonNull(Rehearsal.class.getResourceAsStream("rehearsal.psv"))) {
        if (Main.run(command.split(" ", -1), jobs, nowhere, nowhere) != ExitStatus.DONE.code()) {
          throw new IllegalStateException("\"" + command + "\" failed");
        }
      }
    }
  }
}
