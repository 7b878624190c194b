package org.jobverdict.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.function.Supplier;

/** The three standard streams, in UTF-8. Messages and progress may come from any thread. */
public final class Terminal {
  private static final long FIRST_PROGRESS_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long NEXT_PROGRESS_NANOS = Duration.ofMillis(200).toNanos();
  private static final int LONGEST_MESSAGE = 1000;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final Surroundings surroundings;
  private long progressDue = System.nanoTime() + FIRST_PROGRESS_NANOS;
  private boolean progressShown;

  public Terminal(InputStream in, OutputStream out, OutputStream err, Surroundings surroundings) {
    this.in = in;
    this.out = out;
    this.err = new PrintStream(err, true, UTF_8);
    this.surroundings = surroundings;
  }

  public InputStream in() {
    return in;
  }

  /** For a result that is not text. */
  public OutputStream out() {
    return out;
  }

  public Surroundings surroundings() {
    return surroundings;
  }

  /**
   * Prints a result in which users' text has been made safe already; throws {@link OutputFailure}.
   */
  public void print(String text) {
    if (surroundings.outIsTerminal()) {
      endProgress();
    }
    try {
      out.write(text.getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      throw new OutputFailure(e);
    }
  }

  /** One line on standard error, whatever the text holds. */
  public synchronized void say(String message) {
    endProgress();
    err.print(SafeText.cut(SafeText.line(message), LONGEST_MESSAGE) + "\n");
    err.flush();
  }

  /** Shows how far the work is, if a person is watching and has been kept waiting. */
  public void progress(Supplier<String> text) {
    if (surroundings.showsProgress()) {
      showProgress(text);
    }
  }

  public synchronized void endProgress() {
    if (progressShown) {
      err.print(ERASE_LINE);
      err.flush();
      progressShown = false;
    }
  }

  private synchronized void showProgress(Supplier<String> text) {
    long now = System.nanoTime();
    if (now - progressDue >= 0) {
      progressDue = now + NEXT_PROGRESS_NANOS;
      // A line that wrapped could not be erased.
      err.print(ERASE_LINE + SafeText.cut(SafeText.line(text.get()), 70));
      err.flush();
      progressShown = true;
    }
  }
}
