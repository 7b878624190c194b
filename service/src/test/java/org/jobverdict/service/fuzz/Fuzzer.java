package org.jobverdict.service.fuzz;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What Jazzer calls, as {@code .ci/fuzz} starts it. */
public final class Fuzzer {
  private static Target target;

  private Fuzzer() {}

  /** The arguments are the target's name, a folder for variations of its samples, and how many. */
  public static void fuzzerInitialize(String[] arguments) throws Exception {
    target = Objects.requireNonNull(Targets.ALL.get(arguments[0]), "there is no such target");
    List<byte[]> samples = new ArrayList<>();
    for (Path input : Targets.inputs(arguments[0])) {
      if (Targets.isSample(input)) {
        samples.add(Files.readAllBytes(input));
        // Loading classes and rules must not pass for a hang.
        target.accepts(samples.get(samples.size() - 1));
      }
    }
    Variations.write(samples, Path.of(arguments[1]), Integer.parseInt(arguments[2]));
  }

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    target.accepts(input);
  }
}
