package org.jobverdict.cli.input;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.facts.read.JobReader;
import org.jobverdict.facts.sacct.ColumnHint;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.UnreadableInputException;

/** The jobs of one command. What cannot be read is reported as it is met, and the rest is kept. */
public final class JobInput {
  /** The name that stands for standard input. */
  public static final String STANDARD_INPUT = "-";

  private final Terminal terminal;
  private final ProblemLog problems;
  private final JobReader reader;
  private int sourcesRead;
  private long bytesRead;

  JobInput(ReadOptions options, Terminal terminal) {
    this.terminal = terminal;
    this.problems = new ProblemLog(terminal);
    this.reader = new JobReader(options, problems::report, ForkJoinPool.commonPool());
  }

  /** Reads files, folders and standard input; refuses if none of them held jobs or a header. */
  public static JobInput read(List<String> names, ReadOptions options, Terminal terminal) {
    JobInput input = new JobInput(options, terminal);
    names.stream().distinct().forEach(input::readNamed);
    if (input.failed() && (input.sourcesRead == 0 || input.table().size() == 0)) {
      input.finishReport();
      throw new Refusal(List.of());
    }
    return input;
  }

  public JobTable table() {
    return reader.table();
  }

  public List<ColumnHint> hints() {
    return reader.hints();
  }

  /** Whether some file or record could not be read. */
  public boolean failed() {
    return problems.anyError();
  }

  /** Says how many problems were not printed. */
  public void finishReport() {
    problems.finish();
  }

  void readStream(String source, InputStream in) throws IOException, UnreadableInputException {
    reader.read(source, new WatchedStream(in, this::advance));
    sourcesRead++;
  }

  private void advance(int bytes) {
    bytesRead += bytes;
    terminal.progress(() -> "Reading: " + Figures.bytes((double) bytesRead));
  }

  private void readNamed(String name) {
    boolean piped = name.equals(STANDARD_INPUT);
    String source = piped ? "standard input" : name;
    try {
      if (piped) {
        readStream(source, terminal.in());
      } else if (name.isEmpty()) {
        problems.error("''", "a file's name cannot be empty.");
      } else if (Files.isDirectory(Path.of(name))) {
        readFolder(Path.of(name));
      } else {
        readFile(Path.of(name));
      }
    } catch (UnreadableInputException e) {
      problems.error(source, String.valueOf(e.getMessage()));
    } catch (InterruptedIOException e) {
      // The run is ending for another cause, and that is the one to report.
      throw new CancellationException();
    } catch (IOException e) {
      problems.error(source, Refusal.cause(e) + ".");
    } catch (InvalidPathException e) {
      problems.error(source, "this system cannot open a file of that name.");
    }
  }

  private void readFolder(Path folder) throws IOException {
    int before = sourcesRead;
    for (Path file : Folder.files(folder, this::failed)) {
      try {
        readFile(file);
      } catch (UnreadableInputException e) {
        if (e.aboutJobs()) {
          problems.error(file.toString(), String.valueOf(e.getMessage()));
        } else {
          problems.warning(file.toString(), e.getMessage() + " Skipped.");
        }
      } catch (IOException e) {
        failed(file, e);
      }
    }
    if (sourcesRead == before) {
      problems.error(folder.toString(), "this folder holds no sacct output or other job file.");
    }
  }

  private void readFile(Path file) throws IOException, UnreadableInputException {
    file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
    // The stream of Files.newInputStream seeks, which fails on a pipe such as <(sacct ...).
    try (InputStream in = new FileInputStream(file.toFile())) {
      reader.readFile(file, new WatchedStream(in, this::advance));
      sourcesRead++;
    }
  }

  private void failed(Path file, IOException failure) {
    problems.error(file.toString(), Refusal.cause(failure) + ".");
  }
}
