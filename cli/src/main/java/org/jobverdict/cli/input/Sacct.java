package org.jobverdict.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.sacct.SacctColumns;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.UnreadableInputException;

/** Asks Slurm's accounting about one job, or one user's. */
public final class Sacct {
  private static final Pattern JOB_ID = Pattern.compile("[1-9]\\d{0,9}([_+]\\d{1,10})?");
  private static final String UNIT_SEPARATOR = "\u001f";
  private static final String NEWEST_COLUMN = "SubmitLine";
  private static final int LONGEST_COMPLAINT_BYTES = 2000;

  private final Terminal terminal;
  private final ReadOptions options;
  private final Duration patience;

  public Sacct(Terminal terminal, ReadOptions options) {
    this(terminal, options, Duration.ofSeconds(60));
  }

  Sacct(Terminal terminal, ReadOptions options, Duration patience) {
    this.terminal = terminal;
    this.options =
        new ReadOptions(options.cluster(), options.zone(), List.of(), UNIT_SEPARATOR, null);
    this.patience = patience;
  }

  /** Every run of the job, or of all parts of an array or a heterogeneous job. */
  public JobInput read(String jobId) {
    if (!JOB_ID.matcher(jobId).matches()) {
      throw new Refusal(
          "\"" + jobId + "\" is not a Slurm job id, which looks like 4711, 4711_3 or 4711+1.");
    }
    return read(List.of("--jobs=" + jobId));
  }

  /** The user's jobs that waited or ran within that time before now. */
  public JobInput readUser(String user, Duration past) {
    // A time relative to now is the same in whatever zone sacct runs.
    return read(List.of("--user=" + user, "--starttime=now-" + Math.max(1, past.toSeconds())));
  }

  private JobInput read(List<String> choice) {
    Path program = locate();
    try {
      Path output = Files.createTempFile("jobverdict", ".out");
      try {
        ask(program, choice, output);
        JobInput input = new JobInput(options, terminal);
        try (InputStream in = Files.newInputStream(output)) {
          input.readStream("sacct", in);
        }
        return input;
      } finally {
        Files.delete(output);
      }
    } catch (UnreadableInputException e) {
      throw new Refusal("sacct's answer " + e.getMessage());
    } catch (IOException e) {
      throw new Refusal("sacct could not be run: " + e.getMessage());
    }
  }

  private void ask(Path program, List<String> choice, Path output) throws IOException {
    List<String> columns = new ArrayList<>(SacctColumns.BEST);
    Path complaints = Files.createTempFile("jobverdict", ".err");
    try {
      int status = run(arguments(program, choice, columns), output, complaints);
      if (status != 0 && complaint(complaints).contains(NEWEST_COLUMN)) {
        // Slurm before 21.08 has no such column.
        columns.remove(NEWEST_COLUMN);
        status = run(arguments(program, choice, columns), output, complaints);
      }
      if (status != 0) {
        throw new Refusal("sacct failed with status " + status + ". " + complaint(complaints));
      }
    } finally {
      Files.delete(complaints);
    }
  }

  private List<String> arguments(Path program, List<String> choice, List<String> columns) {
    List<String> arguments = new ArrayList<>();
    arguments.add(program.toString());
    arguments.addAll(choice);
    arguments.addAll(List.of("--duplicates", "--noconvert", "--parsable2"));
    arguments.add("--delimiter=" + UNIT_SEPARATOR);
    arguments.add("--format=" + String.join(",", columns));
    if (options.cluster() != null) {
      arguments.add("--clusters=" + options.cluster());
    }
    return arguments;
  }

  /** Files take the output, so that neither a full pipe nor a silent child can hold this up. */
  private int run(List<String> arguments, Path output, Path complaints) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(arguments)
            .redirectOutput(output.toFile())
            .redirectError(complaints.toFile());
    builder.environment().putAll(terminal.surroundings().variables());
    builder.environment().put("SLURM_TIME_FORMAT", "%s");
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new Refusal(
            "sacct did not answer within "
                + Figures.duration(patience.toSeconds())
                + "; try again later, or name a file that holds the job.");
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      // Sites often wrap sacct in a script.
      List<ProcessHandle> children = process.isAlive() ? process.descendants().toList() : List.of();
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static String complaint(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(LONGEST_COMPLAINT_BYTES), UTF_8).strip().replace('\n', ' ');
    }
  }

  private Path locate() {
    return terminal
        .surroundings()
        .program("sacct")
        .orElseThrow(
            () ->
                new Refusal(
                    "sacct was not found; run this on the cluster, or name a file that holds the job."));
  }
}
