package org.jobverdict.service.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A program to run, without a shell.
 *
 * @param environment added to the service's own, less its JOBVERDICT_ variables, which hold secrets
 * @param maxOutputBytes more than this on standard output ends the program
 */
public record Command(
    List<String> arguments, Map<String, String> environment, Duration timeout, int maxOutputBytes) {
  private static final int COMPLAINT_BYTES = 2000;

  private static final ExecutorService PIPES =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "command-pipe");
            thread.setDaemon(true);
            return thread;
          });

  /** How a program ended. */
  public static final class Result {
    private final int status;
    private final byte[] output;
    private final String complaint;

    private Result(int status, byte[] output, String complaint) {
      this.status = status;
      this.output = output;
      this.complaint = complaint;
    }

    public int status() {
      return status;
    }

    public byte[] output() {
      return output;
    }

    public String text() {
      return new String(output, UTF_8);
    }

    /** The beginning of its standard error, on one line. */
    public String complaint() {
      return complaint;
    }
  }

  /** The program gave no result. The message continues a sentence that begins with its name. */
  public static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    /** Why not. */
    public enum Kind {
      NOT_STARTED,
      TOO_SLOW,
      TOO_LARGE,
      INTERRUPTED
    }

    private final Kind kind;

    private Failure(Kind kind, String message) {
      super(message);
      this.kind = kind;
    }

    public Kind kind() {
      return kind;
    }
  }

  public Command {
    arguments = List.copyOf(arguments);
    environment = Map.copyOf(environment);
  }

  /** Blocks until the program ends. Whatever goes wrong, it and its children are killed. */
  public Result run() throws Failure {
    return run(new byte[0]);
  }

  /** The same, with bytes for its standard input, which is where a secret belongs. */
  public Result run(byte[] input) throws Failure {
    long deadline = System.nanoTime() + timeout.toNanos();
    Process process = start();
    try {
      PIPES.execute(() -> feed(process, input));
      Future<byte[]> output =
          PIPES.submit(() -> process.getInputStream().readNBytes(maxOutputBytes + 1));
      Future<String> complaint = PIPES.submit(() -> beginning(process.getErrorStream()));
      byte[] bytes = output.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (bytes.length > maxOutputBytes) {
        throw new Failure(
            Failure.Kind.TOO_LARGE, "printed more than the limit of " + maxOutputBytes + " bytes");
      }
      if (!process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        throw new TimeoutException();
      }
      return new Result(process.exitValue(), bytes, settled(complaint));
    } catch (TimeoutException e) {
      throw new Failure(
          Failure.Kind.TOO_SLOW, "did not answer within " + timeout.toMillis() / 1000.0 + " s");
    } catch (ExecutionException e) {
      throw new Failure(Failure.Kind.INTERRUPTED, "could not be read to its end");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Failure(Failure.Kind.INTERRUPTED, "was interrupted");
    } finally {
      kill(process);
    }
  }

  private Process start() throws Failure {
    ProcessBuilder builder = new ProcessBuilder(arguments);
    builder.environment().keySet().removeIf(name -> name.startsWith("JOBVERDICT_"));
    builder.environment().putAll(environment);
    try {
      return builder.start();
    } catch (IOException e) {
      String why = String.valueOf(e.getMessage()).replaceFirst("(?s).*error[=:] ?\\d+,? ", "");
      throw new Failure(Failure.Kind.NOT_STARTED, "could not be started (" + why.strip() + ")");
    }
  }

  private static void feed(Process process, byte[] input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    } catch (IOException e) {
      // A program need not read its input; its status tells how it went.
    }
  }

  private static String beginning(InputStream errors) throws IOException {
    byte[] kept = errors.readNBytes(COMPLAINT_BYTES);
    errors.transferTo(OutputStream.nullOutputStream());
    return new String(kept, UTF_8).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
  }

  /** What the program left behind, such as SSH's shared connection, may keep the pipe open. */
  private static String settled(Future<String> complaint) throws InterruptedException {
    try {
      return complaint.get(2, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      return "";
    }
  }

  /** By handle, since Process would first wait to close pipes that are being read. */
  private static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> children = process.descendants().toList();
      process.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
