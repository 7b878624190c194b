package org.jobverdict.cli.replicas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A port on loopback for a stand-in that talks in lines. */
final class Listener implements AutoCloseable {
  private final ServerSocket port = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** The stand-in's side of one connection. */
  interface Talk {
    void with(BufferedReader in, PrintStream out) throws IOException, InterruptedException;
  }

  Listener(Talk talk) throws IOException {
    threads.execute(
        () -> {
          try {
            while (true) {
              Socket socket = port.accept();
              threads.execute(() -> serve(socket, talk));
            }
          } catch (IOException closed) {
            threads.shutdownNow();
          }
        });
  }

  private static void serve(Socket socket, Talk talk) {
    try (socket) {
      socket.setTcpNoDelay(true);
      talk.with(
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)),
          new PrintStream(socket.getOutputStream(), true, UTF_8));
    } catch (IOException | InterruptedException e) {
      // The caller was killed, or the test is over.
    }
  }

  int port() {
    return port.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    port.close();
  }
}
