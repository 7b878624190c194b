package org.jobverdict.cli;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.OutputFailure;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Surroundings;
import org.jobverdict.cli.terminal.Terminal;

/** The entry point. Whatever goes wrong ends here as a sentence and an exit status. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // System.out would swallow the failure of a closed pipe or a full disk.
    System.exit(
        run(
            args,
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err)));
  }

  /**
   * Runs one command, writing UTF-8, and leaves the streams open.
   *
   * @return 0 when done, 1 if some records or rule tests failed, 2 if nothing could be done
   */
  public static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
    return run(args, new Terminal(in, out, err, Surroundings.ofThisProcess()));
  }

  static int run(String[] args, Terminal terminal) {
    try {
      return JobverdictCommand.execute(args, terminal).code();
    } catch (Refusal e) {
      e.lines().forEach(terminal::say);
    } catch (OutputFailure e) {
      if (e.closedPipe()) {
        return ExitStatus.DONE.code();
      }
      terminal.say("The output could not be written: " + e.getMessage() + ".");
    } catch (RuntimeException | Error e) {
      terminal.say(describe(e));
    } finally {
      terminal.endProgress();
    }
    return ExitStatus.NOTHING_DONE.code();
  }

  private static String describe(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null && !(cause instanceof OutOfMemoryError)) {
      cause = cause.getCause();
    }
    if (cause instanceof OutOfMemoryError) {
      long heap = Runtime.getRuntime().maxMemory();
      return "The input needs more than the "
          + Figures.bytes((double) heap)
          + " of memory that Java may use; allow more with JAVA_OPTS=-Xmx"
          + (2 * (heap >> 30) + 2)
          + "g, or judge a shorter period.";
    }
    List<StackTraceElement> stack = List.of(cause.getStackTrace());
    String place = stack.isEmpty() ? "" : " in " + stack.get(0).getFileName();
    return "This is a fault in jobverdict; please report it: " + cause + place;
  }
}
