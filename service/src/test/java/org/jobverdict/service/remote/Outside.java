package org.jobverdict.service.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jobverdict.service.Daemon;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.security.crypto.bcrypt.BCrypt;

/** Starts a real Prometheus or InfluxDB, which lets in only {@link #USER}. */
final class Outside {
  static final String USER = "reader";
  static final String PASSWORD = "open-sesame";

  private Outside() {}

  static String url(int port) {
    return "http://127.0.0.1:" + port;
  }

  /** The history is in OpenMetrics, and the settings are those of prometheus.yml. */
  static Daemon prometheus(Path dir, int port, CharSequence history, String settings)
      throws IOException, InterruptedException {
    Path log = dir.resolve("prometheus.log");
    Path data = dir.resolve("tsdb");
    Path samples = Files.writeString(dir.resolve("history.txt"), history + "# EOF\n");
    Process backfill =
        new ProcessBuilder(
                Daemon.require("promtool"),
                "tsdb",
                "create-blocks-from",
                "openmetrics",
                "" + samples,
                "" + data)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(backfill.waitFor()).as(() -> contentOf(log.toFile())).isZero();
    String users =
        "basic_auth_users: {%s: '%s'}".formatted(USER, BCrypt.hashpw(PASSWORD, BCrypt.gensalt(4)));
    Daemon daemon =
        Daemon.start(
            port,
            log,
            Map.of(),
            Daemon.require("prometheus"),
            "--config.file=" + Files.writeString(dir.resolve("prometheus.yml"), settings),
            "--web.config.file=" + Files.writeString(dir.resolve("web.yml"), users),
            "--storage.tsdb.path=" + data,
            "--query.max-samples=4000",
            "--web.listen-address=127.0.0.1:" + port);
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(20))
        .until(() -> send(HttpMethod.GET, url(port) + "/-/ready", "") == 200);
    return daemon;
  }

  /**
   * Cuts answers off at 500 rows, and refuses over 200 means. Started again in the same folder, it
   * has what it had.
   */
  static Daemon influx(Path dir, int port) throws IOException {
    String settings =
        """
        reporting-enabled = false
        reporting-disabled = true
        bind-address = "127.0.0.1:%2$d"
        [meta]
        dir = '%1$s/meta'
        [data]
        dir = '%1$s/data'
        wal-dir = '%1$s/wal'
        [monitor]
        store-enabled = false
        [coordinator]
        max-select-buckets = 200
        [http]
        bind-address = "127.0.0.1:%3$d"
        auth-enabled = true
        max-row-limit = 500
        """
            .formatted(dir, Daemon.freePort(), port);
    Path file = Files.writeString(dir.resolve("influxdb.conf"), settings);
    Daemon daemon =
        Daemon.start(
            port,
            dir.resolve("influxdb.log"),
            Map.of(),
            Daemon.require("influxd"),
            "-config",
            "" + file);
    statement(
        port, "CREATE+USER+" + USER + "+WITH+PASSWORD+'" + PASSWORD + "'+WITH+ALL+PRIVILEGES");
    return daemon;
  }

  /** Lines with times in seconds. */
  static void write(int port, String database, CharSequence lines) {
    statement(port, "CREATE+DATABASE+" + database);
    String path = "/write?precision=s&db=" + database;
    assertThat(send(HttpMethod.POST, url(port) + path, lines.toString())).isEqualTo(204);
  }

  private static void statement(int port, String encoded) {
    assertThat(send(HttpMethod.POST, url(port) + "/query?q=" + encoded, "")).isEqualTo(200);
  }

  private static int send(HttpMethod method, String url, String body) {
    HttpHeaders login = new HttpHeaders();
    login.setBasicAuth(USER, PASSWORD);
    try (BoundedClient client = new BoundedClient(url, "test", Duration.ofMinutes(1), 1, 1)) {
      return client.send(method, url, () -> login, body).block().status();
    }
  }
}
