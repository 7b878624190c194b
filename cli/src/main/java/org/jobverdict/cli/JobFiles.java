package org.jobverdict.cli;

import java.util.List;
import org.jobverdict.cli.input.JobInput;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.text.ReadOptions;
import picocli.CommandLine.Parameters;

/** The files from which a command takes its jobs. */
final class JobFiles {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "sacct output, an SWF or Maui trace, a ClusterCockpit archive or JSON Lines, gzipped or"
              + " not; a folder, which is read whole; - for standard input.")
  List<String> names = List.of();

  JobInput read(ReadOptions options, Terminal terminal) {
    return JobInput.read(names, options, terminal);
  }
}
