package org.jobverdict.service.mail;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.jobverdict.service.mail.MailSettings.Security;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.settings.SettingException;
import org.jspecify.annotations.Nullable;

/** The site's mail server. Calls block, fail with {@link Undelivered}, and are thread-safe. */
final class Smtp {
  private static final String CHARSET = "UTF-8";

  private final MailSettings settings;
  private final MailSettings.Server server;
  private final Session session;

  /** Who got a mail, and the server's words if it refused some others. */
  record Receipt(List<String> addresses, @Nullable String complaint) {}

  Smtp(MailSettings settings) {
    this.settings = settings;
    server = requireNonNull(settings.smtp());
    Properties properties = new Properties();
    for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
      properties.setProperty("mail.smtp." + timeout, Long.toString(server.timeout().toMillis()));
    }
    String startTls = Boolean.toString(server.security() == Security.STARTTLS);
    properties.setProperty("mail.smtp.starttls.enable", startTls);
    properties.setProperty("mail.smtp.starttls.required", startTls);
    properties.setProperty(
        "mail.smtp.ssl.enable", Boolean.toString(server.security() == Security.TLS));
    properties.setProperty("mail.smtp.ssl.checkserveridentity", "true");
    // Else a certificate that ca-file does not vouch for gets a second try, with Java's trust.
    properties.setProperty("mail.smtp.socketFactory.fallback", "false");
    // One administrator who has left must not silence the mail of the others.
    properties.setProperty("mail.smtp.sendpartial", "true");
    properties.setProperty("mail.smtp.quitwait", "false");
    if (server.helo() != null) {
      properties.setProperty("mail.smtp.localhost", server.helo());
    }
    if (server.caFile() != null) {
      properties.put("mail.smtp.ssl.socketFactory", trusting(server.caFile()));
    }
    session = Session.getInstance(properties);
  }

  private static SSLSocketFactory trusting(String file) {
    try (InputStream pem = Files.newInputStream(Path.of(file))) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        store.setCertificateEntry("authority " + store.size(), each);
      }
      if (store.size() == 0) {
        throw new IOException("empty");
      }
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException | GeneralSecurityException | InvalidPathException e) {
      throw new SettingException(
          MailSettings.PREFIX + ".smtp.ca-file", "it must name a readable file of certificates");
    }
  }

  /** One address, perhaps with a name; null if the text is anything else. */
  static @Nullable InternetAddress mailbox(String text) {
    try {
      InternetAddress parsed = new InternetAddress(text, true);
      return text.matches("\\P{Cc}+") && MailSettings.isAddress(parsed.getAddress())
          ? new InternetAddress(parsed.getAddress(), parsed.getPersonal(), CHARSET)
          : null;
    } catch (MessagingException | IOException e) {
      return null;
    }
  }

  String title() {
    return "The mail server at " + server.host() + ":" + server.portOrUsual();
  }

  /** Connects and logs in, and sends nothing. */
  void probe() {
    hangUp(connect());
  }

  Receipt send(UUID id, Instant now, List<String> to, Rendered mail) {
    Transport transport = connect();
    try {
      MimeMessage message = message(id, now, to, mail);
      transport.sendMessage(message, message.getAllRecipients());
      return new Receipt(to, null);
    } catch (MessagingException e) {
      Address[] sent = e instanceof SendFailedException some ? some.getValidSentAddresses() : null;
      if (sent != null && sent.length > 0) {
        return new Receipt(
            Arrays.stream(sent).map(Address::toString).toList(),
            title() + " refused some addresses " + words(e) + ".");
      }
      String sentence = title() + " did not take the mail " + words(e) + ".";
      throw isFinal(e) ? Undelivered.forGood(sentence) : Undelivered.forNow(sentence);
    } finally {
      hangUp(transport);
    }
  }

  private Transport connect() {
    try {
      Transport transport = session.getTransport("smtp");
      transport.connect(
          server.host(),
          server.portOrUsual(),
          server.user(),
          server.password() == null ? null : server.password().reveal());
      return transport;
    } catch (AuthenticationFailedException e) {
      // Its answer is left out, since a server may quote what it was sent.
      throw Undelivered.forAll(title() + " refused the login of " + server.user() + ".");
    } catch (MessagingException e) {
      throw Undelivered.forAll(title() + " cannot be used " + words(e) + ".");
    }
  }

  private static void hangUp(Transport transport) {
    try {
      transport.close();
    } catch (MessagingException alreadyGone) {
      // What the server has accepted stays accepted.
    }
  }

  private MimeMessage message(UUID id, Instant now, List<String> to, Rendered mail)
      throws MessagingException {
    InternetAddress from = requireNonNull(mailbox(requireNonNull(settings.from())));
    MimeMessage message =
        new MimeMessage(session) {
          /** The same at every try, so that a mailbox can tell a repetition after a crash. */
          @Override
          protected void updateMessageID() throws MessagingException {
            setHeader("Message-ID", "<" + id + from.getAddress().replaceFirst(".*@", "@") + ">");
          }
        };
    message.setFrom(from);
    if (settings.replyTo() != null) {
      message.setReplyTo(new Address[] {mailbox(settings.replyTo())});
    }
    for (String address : to) {
      message.addRecipient(Message.RecipientType.TO, new InternetAddress(address));
    }
    message.setSentDate(Date.from(now));
    message.setSubject(mail.subject(), CHARSET);
    message.setHeader("Auto-Submitted", "auto-generated");
    if (mail.html().isBlank()) {
      message.setText(mail.text(), CHARSET);
    } else {
      message.setContent(
          new MimeMultipart("alternative", part(mail.text(), "plain"), part(mail.html(), "html")));
    }
    message.saveChanges();
    return message;
  }

  private static MimeBodyPart part(String text, String type) throws MessagingException {
    MimeBodyPart part = new MimeBodyPart();
    part.setText(text, CHARSET, type);
    return part;
  }

  /** Whether the server refused every recipient, or this message, for good. */
  private static boolean isFinal(MessagingException failure) {
    List<Boolean> answers =
        ExceptionUtils.getThrowableList(failure).stream()
            .<Boolean>mapMulti(
                (cause, all) -> {
                  if (cause instanceof SMTPAddressFailedException refusal) {
                    all.accept(isFinal(refusal.getReturnCode(), refusal));
                  } else if (cause instanceof SMTPSendFailedException refusal) {
                    all.accept(
                        !refusal.getCommand().startsWith("MAIL")
                            && isFinal(refusal.getReturnCode(), refusal));
                  }
                })
            .toList();
    return !answers.isEmpty() && !answers.contains(false);
  }

  /** A missing login (530) or a denied relay (5.7.x) is the site's to mend, so the mail waits. */
  private static boolean isFinal(int code, Exception refusal) {
    return code / 100 == 5
        && code != 530
        && !String.valueOf(refusal.getMessage()).matches("(?s)\\d+[ -]5\\.7\\..*");
  }

  private static String words(MessagingException failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    return SourceFault.quote(requireNonNullElse(root.getMessage(), "no answer"));
  }
}
