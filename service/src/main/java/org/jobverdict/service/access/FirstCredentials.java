package org.jobverdict.service.access;

import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Mono;

/** Makes sure that somebody can administer a new service. */
@Component
public final class FirstCredentials {
  /** Secrets to be shown once. The password is null if a lesser login has taken the name. */
  public record Generated(String token, String login, @Nullable String password) {}

  private static final Grant ADMIN = new Grant("admin", Role.ADMIN, null);

  private final AccessSettings settings;
  private final DatabaseClient database;
  private final TransactionalOperator transaction;
  private final Tokens tokens;
  private final Logins logins;

  FirstCredentials(
      AccessSettings settings,
      DatabaseClient database,
      TransactionalOperator transaction,
      Tokens tokens,
      Logins logins) {
    this.settings = settings;
    this.database = database;
    this.transaction = transaction;
    this.tokens = tokens;
    this.logins = logins;
  }

  /** Empty if a token is configured, or an admin's token or login exists. */
  public Mono<Generated> generateIfNone() {
    if (settings.adminToken() != null) {
      return Mono.empty();
    }
    // Two instances may start at once.
    return database
        .sql("lock table token in exclusive mode")
        .then()
        .then(
            database
                .sql(
                    "select exists (select from token where role = 'admin')"
                        + " or exists (select from login where role = 'admin')")
                .mapValue(Boolean.class)
                .one())
        .filter(exists -> !exists)
        .flatMap(none -> tokens.create(ADMIN))
        .flatMap(
            token -> {
              String password = Secrets.password();
              return logins
                  .create(ADMIN, password)
                  .map(login -> new Generated(token.token(), login.name(), password))
                  .defaultIfEmpty(new Generated(token.token(), ADMIN.name(), null));
            })
        .as(transaction::transactional);
  }
}
