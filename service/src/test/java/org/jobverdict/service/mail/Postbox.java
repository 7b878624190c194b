package org.jobverdict.service.mail;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jobverdict.service.Api;

/** A real SMTP server on loopback, which keeps what it gets, also over a stop. */
public final class Postbox implements AutoCloseable {
  /** What the links in mails start with. It leads nowhere: see {@link Received#path}. */
  public static final String PUBLIC_URL = "https://jobverdict.invalid";

  /** The administrators' mail is that of this user. */
  public static final String ADMINS = "admins";

  private static final String DOMAIN = "@example.org";

  private static Postbox shared;

  private final List<Received> earlier = new ArrayList<>();
  private GreenMail server;
  private int port;

  /** One mail, decoded, with plain line feeds. */
  public record Received(
      List<String> to, String subject, String text, String html, MimeMessage message) {

    /** The path and query of the first link to the service that holds these words. */
    public String path(String words) {
      return Arrays.stream(text.split("\\s+"))
          .filter(word -> word.startsWith(PUBLIC_URL) && word.contains(words))
          .findFirst()
          .orElseThrow(() -> new AssertionError("No link with " + words + " in " + text))
          .substring(PUBLIC_URL.length());
    }
  }

  /** Starts one of the test's own. */
  public Postbox() {
    start();
  }

  /** The one that the shared service sends to. Whoever stops it starts it again. */
  public static synchronized Postbox shared() {
    if (shared == null) {
      shared = new Postbox();
    }
    return shared;
  }

  /** For TestService.start, followed by those given, which win. */
  public String[] settings(String... more) {
    return Stream.concat(
            Stream.of(
                "jobverdict.public-url=" + PUBLIC_URL,
                "jobverdict.mail.smtp.host=127.0.0.1",
                "jobverdict.mail.smtp.port=" + port(),
                "jobverdict.mail.smtp.security=none",
                "jobverdict.mail.smtp.helo=localhost",
                "jobverdict.mail.from=HPC Support <hpc" + DOMAIN + ">",
                "jobverdict.mail.admins=" + ADMINS + DOMAIN,
                "jobverdict.mail.address-pattern={user}" + DOMAIN,
                "jobverdict.mail.retry=200ms",
                "jobverdict.mail.retry-max=500ms"),
            Stream.of(more))
        .toArray(String[]::new);
  }

  public synchronized int port() {
    return port;
  }

  /** Makes an account that a sender can log in with, until the next stop. */
  public synchronized void admit(String login, String password) {
    server.setUser(login + DOMAIN, login, password);
  }

  /** So far, oldest first; for a user's name or a whole address. */
  public synchronized List<Received> messages(String user) {
    String address = user.contains("@") ? user : user + DOMAIN;
    return Stream.concat(earlier.stream(), held())
        .filter(mail -> mail.to().contains(address))
        .toList();
  }

  /** Waits until the user has at least so many. */
  public List<Received> await(String user, int count) {
    return Api.eventually(() -> messages(user), mails -> mails.size() >= count);
  }

  /** Again on the same port. */
  public synchronized void start() {
    if (server == null) {
      ServerSetup setup = new ServerSetup(port, "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
      setup.setServerStartupTimeout(30_000);
      server = new GreenMail(setup);
      server.start();
      port = server.getSmtp().getPort();
    }
  }

  public synchronized void stop() {
    if (server != null) {
      // The listener goes first, so that nothing is accepted after the mails are read.
      server.getSmtp().stopService();
      held().forEach(earlier::add);
      server.stop();
      server = null;
    }
  }

  @Override
  public void close() {
    stop();
  }

  private Stream<Received> held() {
    return server == null
        ? Stream.empty()
        : Arrays.stream(server.getReceivedMessages()).map(Postbox::decode);
  }

  private static Received decode(MimeMessage message) {
    try {
      return new Received(
          Arrays.stream(message.getAllRecipients()).map(Object::toString).toList(),
          message.getSubject(),
          content(message, "text/plain"),
          content(message, "text/html"),
          message);
    } catch (MessagingException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String content(Part part, String type) throws MessagingException, IOException {
    if (part.getContent() instanceof Multipart parts) {
      StringBuilder all = new StringBuilder();
      for (int i = 0; i < parts.getCount(); i++) {
        all.append(content(parts.getBodyPart(i), type));
      }
      return all.toString();
    }
    return part.isMimeType(type) ? part.getContent().toString().replace("\r\n", "\n") : "";
  }
}
