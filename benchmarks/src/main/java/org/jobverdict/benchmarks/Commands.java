package org.jobverdict.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The command line, start-up included. Its output goes through a pipe, and is counted. */
final class Commands {
  private static final String TIMED =
      "set -o pipefail; /usr/bin/time -f 'took %e %U %S %M' \"$@\" | wc -l | sed 's/^/lines /'";

  private record Run(double seconds, double cpuSeconds, double peakMib, long lines) {}

  private Commands() {}

  static void run(Dumps dumps, int jobs) throws IOException, InterruptedException {
    for (int size : List.of(jobs / 10, jobs)) {
      Path dump = dumps.file(0, size);
      Report.line("%n%,d jobs with steps, %,d MB; median of 3", size, Files.size(dump) / 1_000_000);
      Run product = median("evaluate --format json", 3, evaluate(dump));
      Run baseline =
          median(
              "gawk, CPU efficiency only",
              3,
              "gawk",
              "-f",
              "benchmarks/cpu-efficiency.awk",
              dump.toString());
      Report.expect("verdicts", product.lines(), size);
      Report.expect("lines from gawk", baseline.lines(), size);
      Report.ratio(product.seconds(), baseline.seconds());
    }
    Path small = dumps.file(0, 100);
    Report.line("%n100 jobs, each run in a new JVM; median of 7");
    Report.expect("verdicts", median("evaluate --format json", 7, evaluate(small)).lines(), 100);
    median("evaluate", 7, "./jobverdict", "evaluate", small.toString());
    median(
        "explain",
        7,
        "./jobverdict",
        "explain",
        Long.toString(Dumps.LAST_NUMBER),
        small.toString());
    median("java -version", 7, System.getProperty("java.home") + "/bin/java", "-version");
  }

  private static String[] evaluate(Path dump) {
    return new String[] {
      "./jobverdict", "evaluate", "--format", "json", "--timezone", "UTC", dump.toString()
    };
  }

  private static Run median(String work, int times, String... command)
      throws IOException, InterruptedException {
    List<String> timed = new ArrayList<>(List.of("bash", "-c", TIMED, "timed"));
    timed.addAll(List.of(command));
    List<Run> runs = new ArrayList<>();
    for (int i = 0; i < times; i++) {
      String output = Programs.run(Map.of(), timed);
      runs.add(
          new Run(
              Programs.figure("took (\\S+)", output),
              Programs.figure("took \\S+ (\\S+)", output)
                  + Programs.figure("took \\S+ \\S+ (\\S+)", output),
              Programs.figure("took \\S+ \\S+ \\S+ (\\d+)", output) / 1024,
              (long) Programs.figure("(?m)^lines (\\d+)", output)));
    }
    runs.sort(Comparator.comparingDouble(Run::seconds));
    Run run = runs.get(times / 2);
    Report.line(
        "  %-48s %7.2f s %7.2f s of CPU %6.0f MiB resident",
        work, run.seconds(), run.cpuSeconds(), run.peakMib());
    return run;
  }
}
