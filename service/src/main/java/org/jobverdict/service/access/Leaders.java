package org.jobverdict.service.access;

import java.util.List;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Mono;

/** Who leads which account, and so sees its jobs and statistics. */
@Component
public final class Leaders {
  private final DatabaseClient database;
  private final TransactionalOperator transaction;

  Leaders(DatabaseClient database, TransactionalOperator transaction) {
    this.database = database;
    this.transaction = transaction;
  }

  /** Whether the caller may see all of the account; true for the roles that see every job. */
  public Mono<Boolean> leads(Caller caller, String cluster, String account) {
    String user = caller.user();
    return user == null ? Mono.just(true) : of(cluster, account).map(users -> users.contains(user));
  }

  /** The jobs of a cluster that the caller may see at present, in terms that indexes serve. */
  public Mono<Visible> visibleTo(Caller caller, String cluster) {
    String user = caller.user();
    if (user == null) {
      return Mono.just(Visible.always(caller));
    }
    return database
        .sql("select account from account_leader where cluster = :cluster and user_name = :user")
        .bind("cluster", cluster)
        .bind("user", user)
        .mapValue(String.class)
        .all()
        .collectList()
        .map(accounts -> Visible.of(user, accounts));
  }

  Mono<List<String>> of(String cluster, String account) {
    return about(
            cluster,
            account,
            "select user_name from account_leader where cluster = :cluster and account = :account"
                + " order by user_name")
        .mapValue(String.class)
        .all()
        .collectList();
  }

  Mono<List<String>> replace(String cluster, String account, List<String> users) {
    // Without the lock, two replacements at once would leave the leaders of both.
    return database
        .sql("lock table account_leader in exclusive mode")
        .then()
        .then(
            about(
                    cluster,
                    account,
                    "delete from account_leader where cluster = :cluster and account = :account")
                .then())
        .then(
            about(
                    cluster,
                    account,
                    "insert into account_leader select :cluster, :account, unnest(:users)"
                        + " on conflict do nothing")
                .bind("users", users.toArray(String[]::new))
                .then())
        .then(of(cluster, account))
        .as(transaction::transactional);
  }

  private DatabaseClient.GenericExecuteSpec about(String cluster, String account, String sql) {
    return database.sql(sql).bind("cluster", cluster).bind("account", account);
  }
}
