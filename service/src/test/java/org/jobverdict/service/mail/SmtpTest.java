package org.jobverdict.service.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmtpTest {
  private static final String PASSWORD = "only-for-this-test";

  private static SSLContext tls;
  private static String trust;

  @BeforeAll
  static void makeACertificateFor127001(@TempDir Path folder) throws Exception {
    Path keys = folder.resolve("keys.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(
        List.of("-genkeypair", "-keyalg", "EC", "-alias", "relay", "-dname", "CN=relay"));
    command.addAll(List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD));
    command.addAll(List.of("-keystore", keys.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray());
    var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(store, PASSWORD.toCharArray());
    tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    String encoded =
        Base64.getMimeEncoder().encodeToString(store.getCertificate("relay").getEncoded());
    String pem = "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n";
    trust = "smtp.ca-file=" + Files.writeString(folder.resolve("ca.pem"), pem);
  }

  private static Smtp smtp(int port, String... more) {
    Stream<String> usual =
        Stream.of(
            "from=hpc@example.org",
            "smtp.host=127.0.0.1",
            "smtp.port=" + port,
            "smtp.helo=localhost",
            "smtp.user=robot",
            "smtp.password=" + PASSWORD);
    return new Smtp(Settings.of(Stream.concat(usual, Stream.of(more)).toArray(String[]::new)));
  }

  private static Smtp.Receipt send(Smtp smtp, String... to) {
    return smtp.send(
        UUID.randomUUID(), Instant.EPOCH, List.of(to), new Rendered("Hi", "words", ""));
  }

  @Test
  void loginAndMailFollowStartTls() throws IOException {
    try (Relay relay = new Relay(tls, false)) {
      send(smtp(relay.port(), trust, "reply-to=help@example.org"), "u1@example.org");
      assertThat(relay.heard)
          .filteredOn(line -> line.startsWith("plain"))
          .containsExactly("plain EHLO localhost", "plain STARTTLS");
      assertThat(relay.heard)
          .anyMatch(line -> line.startsWith("tls AUTH PLAIN"))
          .contains("tls RCPT TO:<u1@example.org>", "tls Reply-To: help@example.org", "tls words");
    }
  }

  @Test
  void tlsCanStartAtOnce() throws IOException {
    try (Relay relay = new Relay(tls, true)) {
      send(smtp(relay.port(), trust, "smtp.security=tls"), "u1@example.org");
      assertThat(relay.heard).contains("tls words").noneMatch(line -> line.startsWith("plain"));
    }
  }

  @Test
  void nothingIsSaidWithoutStartTlsAndATrustedCertificateOfThatHost() throws IOException {
    try (Relay relay = new Relay(tls, false)) {
      assertThatThrownBy(smtp(relay.port())::probe).hasMessageContaining("certification path");
      assertThatThrownBy(smtp(relay.port(), trust, "smtp.host=localhost")::probe)
          .hasMessageContaining("localhost", "cannot be used")
          .hasMessageMatching("(?i).*(no name matching|no subject alternative|verify identity).*");
      relay.answers.put("EHLO", "250-hello\r\n250 AUTH PLAIN");
      assertThatThrownBy(smtp(relay.port(), trust)::probe)
          .hasMessageContaining("STARTTLS is required");
      assertThat(relay.heard).noneMatch(line -> line.contains("AUTH"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "RCPT, 550 5.1.1 no such user, true",
    "RCPT, 450 4.2.0 greylisted, false",
    "RCPT, 554 5.7.1 relay access denied, false",
    "RCPT, 530 log in first, false",
    "MAIL, 550 unknown sender, false",
    "., 552 5.3.4 too big, true",
    "., 451 4.3.0 try later, false"
  })
  void onlyARefusalOfThisMailIsFinal(String command, String answer, boolean forGood)
      throws IOException {
    try (Relay relay = new Relay(tls, false)) {
      relay.answers.put(command, answer);
      assertThatThrownBy(() -> send(smtp(relay.port(), "smtp.security=none"), "u1@example.org"))
          .hasMessageContaining(answer)
          .isInstanceOfSatisfying(
              Undelivered.class, why -> assertThat(why.isForGood()).isEqualTo(forGood));
    }
  }

  @Test
  void oneRefusedAddressDoesNotStopTheOthers() throws IOException {
    try (Relay relay = new Relay(tls, false)) {
      relay.answers.put("RCPT TO:<gone", "550 5.1.1 no such user");
      Smtp.Receipt receipt =
          send(smtp(relay.port(), "smtp.security=none"), "gone@example.org", "here@example.org");
      assertThat(receipt.addresses()).containsExactly("here@example.org");
      assertThat(receipt.complaint()).contains("no such user");
      assertThat(relay.heard).contains("plain words");
    }
  }

  @Test
  void aSilentServerIsGivenUpOn() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      assertThatThrownBy(smtp(silent.getLocalPort(), "smtp.timeout=100ms")::probe)
          .isInstanceOf(Undelivered.class)
          .hasMessageContaining("timed out");
    }
  }
}
