package org.jobverdict.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jobverdict.cli.input.JobInput;
import org.jobverdict.cli.terminal.SafeText;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.text.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how to read jobs and which rules judge them. */
final class JudgingOptions {
  private static final int MOST_FILES_REPEATED = 4;

  @Option(
      names = "--rules",
      paramLabel = "DIR",
      description = "Uses every *.drl under DIR in place of the built-in rules.")
  @Nullable Path rules;

  @Mixin private final ReadingOptions reading = new ReadingOptions();

  ReadOptions readOptions() {
    ReadingOptions.refuseEmpty("--rules", rules == null ? null : rules.toString());
    return reading.readOptions();
  }

  /** The command that explains a job of these files, read and judged in the same way. */
  String explainCommand(Terminal terminal, String jobId, List<String> files, @Nullable String url) {
    List<String> words = new ArrayList<>(List.of(terminal.surroundings().command(), "explain"));
    ReadingOptions.addFlag(words, "--rules", rules);
    ReadingOptions.addFlag(words, "--url", url);
    reading.repeatIn(words);
    boolean repeatable =
        files.size() <= MOST_FILES_REPEATED
            && files.stream()
                .noneMatch(f -> f.equals(JobInput.STANDARD_INPUT) || f.startsWith("/dev/"));
    List<String> operands = new ArrayList<>(List.of(jobId));
    operands.addAll(repeatable ? files : List.of("FILE..."));
    if (operands.stream().anyMatch(operand -> operand.startsWith("-"))) {
      words.add("--");
    }
    words.addAll(operands);
    return words.stream().map(SafeText::shellWord).collect(Collectors.joining(" "));
  }
}
