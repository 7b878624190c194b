package org.jobverdict.service.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class EmbeddedServerTest {
  private static String ask(Address address, String sql) throws SQLException {
    try (Connection connection = address.jdbc(30).getConnection();
        ResultSet rows = connection.createStatement().executeQuery(sql)) {
      return rows.next() ? rows.getString(1) : null;
    }
  }

  private static Address shared() {
    return TestService.shared().bean(Database.class).address();
  }

  @ParameterizedTest
  @CsvSource({
    "fsync,on",
    "synchronous_commit,on",
    "full_page_writes,on",
    "listen_addresses,127.0.0.1",
    "unix_socket_directories,''",
    "server_encoding,UTF8",
    "lc_messages,C",
    "password_encryption,scram-sha-256"
  })
  void itRunsWithSafeSettings(String setting, String value) throws SQLException {
    assertThat(ask(shared(), "show " + setting)).isEqualTo(value);
  }

  @Test
  void onlyTheOwnerOfThePasswordFileGetsIn() throws Exception {
    Address real = shared();
    for (String password : List.of("", "wrong")) {
      Address other =
          new Address(
              real.host(), real.port(), real.database(), real.user(), password, "disable", null);
      assertThatThrownBy(() -> ask(other, "select 1")).hasMessageContaining("password");
    }
    assertThat(ask(real, "select string_agg(distinct auth_method, ',') from pg_hba_file_rules"))
        .isEqualTo("scram-sha-256");
    Path folder = TestService.shared().dataDir().resolve("embedded-postgres");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(folder.resolve("password"))))
        .isEqualTo("rw-------");
  }

  @Test
  void aHalfMadeDatabaseIsMadeAgainButRealDataIsNeverWiped(@TempDir Path temporary)
      throws Exception {
    Path dataDir = temporary.resolve("it's a dir");
    assertThatThrownBy(() -> EmbeddedServer.start(temporary.resolve("$dir"), 2))
        .hasMessageContaining("its path has");
    Path folder = dataDir.resolve("embedded-postgres");
    Files.writeString(
        Files.createDirectories(folder.resolve("unfinished")).resolve("postgresql.conf"), "");
    Files.writeString(folder.resolve("password"), "");
    try (EmbeddedServer server = EmbeddedServer.start(dataDir, 2)) {
      Migrations.apply(server.address());
      ask(server.address(), "insert into account_leader values ('c', 'a', 'kept') returning 1");
    }
    assertThat(folder.resolve("data/postmaster.pid")).doesNotExist();

    for (String file : List.of("password", "data/postgresql.conf", "data/PG_VERSION")) {
      Files.move(folder.resolve(file), temporary.resolve("away"));
      assertThatThrownBy(() -> EmbeddedServer.start(dataDir, 2))
          .isInstanceOf(UnusableDatabaseException.class)
          .hasMessageContaining(folder.toString());
      Files.move(temporary.resolve("away"), folder.resolve(file));
    }

    // After a reboot, the old number may belong to any process.
    Files.writeString(folder.resolve("data/postmaster.pid"), "1\n");
    try (EmbeddedServer server = EmbeddedServer.start(dataDir, 2)) {
      assertThat(ask(server.address(), "select user_name from account_leader")).isEqualTo("kept");
      ask(
          server.address(),
          "insert into flyway_schema_history values (999, '999', 'later', 'SQL', 'V999__later.sql', 1, 'x', now(), 1, true) returning 1");
      assertThatThrownBy(() -> Migrations.apply(server.address()))
          .hasMessageContaining("newer release");
    }
  }

  @Test
  void aWrongStatementIsNoOutage() {
    StepVerifier.create(TestService.shared().bean(DatabaseClient.class).sql("select 1 / 0").then())
        .verifyErrorMatches(failure -> !Outages.isOutage(failure));
  }

  @RepeatedTest(3)
  void cancelledWorkGivesItsConnectionBack() {
    TestService service = TestService.shared();
    DatabaseClient database = service.bean(DatabaseClient.class);
    TransactionalOperator transaction = service.bean(TransactionalOperator.class);
    Flux.range(0, 1000)
        .flatMap(
            i ->
                database
                    .sql("select pg_sleep(0.002)")
                    .then()
                    .as(work -> i % 2 == 0 ? transaction.transactional(work) : work)
                    .timeout(Duration.ofNanos(i * 7919L % 20_000_000), Mono.empty()),
            60)
        .blockLast(Duration.ofMinutes(2));
    var pool = service.bean(io.r2dbc.pool.ConnectionPool.class).getMetrics().orElseThrow();
    await()
        .pollInterval(Duration.ofMillis(37))
        .untilAsserted(
            () -> {
              assertThat(pool.acquiredSize()).isZero();
              assertThat(
                      ask(
                          shared(),
                          "select count(*) from pg_stat_activity where state like 'idle in%'"))
                  .isEqualTo("0");
            });
  }
}
