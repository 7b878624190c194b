package org.jobverdict.service.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import org.jobverdict.service.Answer;
import org.jobverdict.service.TestService;
import org.jobverdict.service.access.FirstCredentials;
import org.jobverdict.service.serve.StartFailure;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The shared service's PostgreSQL stands in for a site's, with an owner who is no superuser. */
class ExternalDatabaseTest {
  private static Address server;

  @BeforeAll
  static void createDatabase() throws SQLException {
    server = TestService.shared().bean(Database.class).address();
    try (Connection connection = server.jdbc(60).getConnection()) {
      connection.createStatement().execute("create role site login password 'p@ss/w%rd+'");
      connection.createStatement().execute("create database \"site db\" owner site");
    }
  }

  private static String url(String password, String query) {
    return "jobverdict.database-url=postgresql://site:%s@127.0.0.1:%d/site%%20db%s"
        .formatted(password, server.port(), query);
  }

  @Test
  void credentialsAreMadeAtTheFirstStartAloneAndLiveInTheDatabase() {
    String url = url("p%40ss%2Fw%25rd+", "");
    try (TestService first = TestService.start(url, "jobverdict.admin-token=");
        TestService second = TestService.start(url, "jobverdict.admin-token=")) {
      FirstCredentials.Generated made = first.server().generatedCredentials();
      assertThat(second.server().generatedCredentials()).isNull();
      Answer.to(second, "GET /api/v1/tokens", "Bearer " + made.token(), null).is(200);
      Answer.to(second, "GET /api/v1/tokens", Answer.basic(made.login(), made.password()), null)
          .is(200);
      Answer.to(second, "GET /api/v1/tokens", "Bearer ", null).is(401);
      assertThat(first.dataDir()).isEmptyDirectory();
    }
  }

  @Test
  void aRefusedLoginIsToldWithoutThePassword() {
    assertThatThrownBy(() -> TestService.start(url("hunter2", "")))
        .isInstanceOf(StartFailure.class)
        .hasMessageContaining("password authentication failed")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aServerWithoutTlsIsRefusedWhenTheUrlRequiresIt() {
    assertThatThrownBy(() -> TestService.start(url("p%40ss%2Fw%25rd+", "?sslmode=require")))
        .hasMessageContaining("does not support SSL");
  }
}
