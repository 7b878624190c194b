package org.jobverdict.cli.replicas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import org.jobverdict.cli.ServeProcess;

/** One request on a bare socket, for what no HTTP client would do. */
final class RawClient implements AutoCloseable {
  private final Socket socket = new Socket();
  private final BufferedReader in;

  private RawClient(String method, URI uri, String headers) throws IOException {
    socket.setReceiveBufferSize(1024);
    socket.setSoTimeout((int) ServeProcess.PATIENCE.toMillis());
    socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()));
    in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    String target = uri.getPath() + (uri.getQuery() == null ? "" : "?" + uri.getQuery());
    write(
        "%s %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n%s\r\n"
            .formatted(method, target, ServeProcess.TOKEN, headers));
  }

  static RawClient get(URI uri, String headers) throws IOException {
    return new RawClient("GET", uri, headers);
  }

  /** The first {@link #status} is 100 once the service has begun to read the body. */
  static RawClient upload(URI uri) throws IOException {
    return new RawClient("POST", uri, "Transfer-Encoding: chunked\r\nExpect: 100-continue\r\n");
  }

  /** A part of the body, in ASCII. An empty one ends it. */
  void send(String part) throws IOException {
    write(Integer.toHexString(part.length()) + "\r\n" + part + "\r\n");
  }

  private void write(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  int status() throws IOException {
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (line.startsWith("HTTP/1.1 ")) {
        return Integer.parseInt(line.split(" ", 3)[1]);
      }
    }
    throw new IOException("The connection ended without an answer");
  }

  /** Ends the connection without the usual goodbye. */
  void reset() throws IOException {
    socket.setSoLinger(true, 0);
    close();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
