package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jobverdict.cli.terminal.Surroundings;
import org.jobverdict.cli.terminal.Terminal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One command, run in this process, and what it printed. */
record Run(int status, String out, String err) {
  static final Path ROOT = Path.of("..");
  static final Path DEMO = ROOT.resolve("sample-data/demo.psv");
  static final Path CAPTURE = ROOT.resolve("sample-data/captures/sacct-fields-unit-separator.txt");
  static final Surroundings PIPED = new Surroundings(Map.of(), false, false, "./jobverdict");

  static final String HEADER = "JobID|User|State|Elapsed|NCPUS|AllocTRES|TotalCPU|JobName\n";

  static Run of(Object... args) {
    return piping("", args);
  }

  static Run piping(String input, Object... args) {
    return in(PIPED, input, args);
  }

  static Run in(Surroundings surroundings, String input, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(
            Arrays.stream(args).map(String::valueOf).toArray(String[]::new),
            new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, surroundings));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** A row under {@link #HEADER}: ten hours on ten cores, with so many hours of CPU time. */
  static String row(int id, String user, int cpuHours) {
    String cpu = "%d-%02d:00:00".formatted(cpuHours / 24, cpuHours % 24);
    return id + "|" + user + "|COMPLETED|10:00:00|10|cpu=10,node=1|" + cpu + "|work\n";
  }

  List<JsonNode> verdicts() {
    return out.lines().map(JsonMapper.shared()::readTree).toList();
  }

  List<String> ids() {
    return verdicts().stream().map(verdict -> verdict.get("id").asString()).toList();
  }

  /** The output with each run of blanks and line breaks as one blank. */
  String words() {
    return out.replaceAll("\\s+", " ");
  }
}
