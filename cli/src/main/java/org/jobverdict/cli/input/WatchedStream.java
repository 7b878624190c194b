package org.jobverdict.cli.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;

/** Counts what is read, and gives up once its thread is interrupted. Leaves the stream open. */
final class WatchedStream extends InputStream {
  private final InputStream in;
  private final IntConsumer bytesRead;

  WatchedStream(InputStream in, IntConsumer bytesRead) {
    this.in = in;
    this.bytesRead = bytesRead;
  }

  @Override
  public int read() throws IOException {
    int value = in.read();
    note(value < 0 ? 0 : 1);
    return value;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    note(Math.max(0, count));
    return count;
  }

  @Override
  public int available() throws IOException {
    return in.available();
  }

  private void note(int count) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    bytesRead.accept(count);
  }
}
