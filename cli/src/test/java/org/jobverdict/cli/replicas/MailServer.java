package org.jobverdict.cli.replicas;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;

/** Takes every mail. */
final class MailServer implements AutoCloseable {
  /** Before a mail is accepted. Its senders cannot be told apart. */
  final Gate deliveries = new Gate();

  private final Listener listener;

  MailServer() throws IOException {
    listener = new Listener(this::talk);
  }

  int port() {
    return listener.port();
  }

  private void talk(BufferedReader in, PrintStream out) throws IOException, InterruptedException {
    out.print("220 ready\r\n");
    boolean inMessage = false;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (!inMessage) {
        inMessage = line.equals("DATA");
        out.print(inMessage ? "354 go on\r\n" : "250 ok\r\n");
      } else if (line.equals(".")) {
        deliveries.pass(0);
        inMessage = false;
        out.print("250 ok\r\n");
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
