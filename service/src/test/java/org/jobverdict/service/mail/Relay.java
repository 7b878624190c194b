package org.jobverdict.service.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/** An SMTP server on loopback for what GreenMail cannot do: STARTTLS, and refusing. */
final class Relay implements AutoCloseable {
  /** Each line, after "plain " or "tls ". */
  final List<String> heard = new CopyOnWriteArrayList<>();

  /** By the start of a command, where "." is the end of a message. */
  final Map<String, String> answers = new ConcurrentHashMap<>();

  private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getByName("127.0.0.1"));
  private final SSLContext tls;

  Relay(SSLContext tls, boolean tlsAtOnce) throws IOException {
    this.tls = tls;
    Thread thread =
        new Thread(
            () -> {
              while (!listener.isClosed()) {
                try (Socket plain = listener.accept()) {
                  Socket socket = tlsAtOnce ? secure(plain) : plain;
                  say(socket, "220 ready");
                  talk(socket);
                } catch (IOException e) {
                  heard.add("broke off");
                }
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  int port() {
    return listener.getLocalPort();
  }

  private Socket secure(Socket plain) throws IOException {
    return tls.getSocketFactory().createSocket(plain, null, true);
  }

  private void talk(Socket socket) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    boolean inMessage = false;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      heard.add((socket instanceof SSLSocket ? "tls " : "plain ") + line);
      if (!inMessage || line.equals(".")) {
        String answer = answer(line);
        say(socket, answer);
        inMessage = answer.startsWith("354");
        if (line.equals("STARTTLS")) {
          talk(secure(socket));
          return;
        }
      }
    }
  }

  private String answer(String line) {
    String usual =
        switch (line.split(" ", 2)[0]) {
          case "EHLO" -> "250-hello\r\n250-STARTTLS\r\n250 AUTH PLAIN";
          case "STARTTLS" -> "220 go on";
          case "AUTH" -> "235 welcome";
          case "DATA" -> "354 go on";
          default -> "250 ok";
        };
    return answers.keySet().stream()
        .filter(line::startsWith)
        .map(answers::get)
        .findFirst()
        .orElse(usual);
  }

  private static void say(Socket socket, String line) throws IOException {
    socket.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
