package org.jobverdict.service.database;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.function.LongPredicate;

/**
 * Gives a restore the database to itself. Instances that see this advisory lock {@link Restarts
 * stand aside} until it is given up, and their sessions tell when they have.
 */
public final class RestoreLock {
  /** "jobv" in ASCII, the first half of both keys. */
  private static final int OURS = 0x6a6f6276;

  private static final String RESTORING = OURS + ", 1";
  private static final String SERVING = OURS + ", 2";
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private static final String INSTANCES =
      "select count(distinct application_name) from pg_stat_activity where datname = current_database() and application_name like '%s'"
          .formatted(Instance.ANY);
  private static final String READY =
      """
      select count(*) from pg_locks join pg_database on pg_database.oid = database
      where datname = current_database() and locktype = 'advisory' and (classid, objid) = (%s)
      """
          .formatted(SERVING);

  private final Connection connection;
  private final long instances;

  private RestoreLock(Connection connection, long instances) {
    this.connection = connection;
    this.instances = instances;
  }

  /** Returns once no instance uses the database. Closing the connection gives the lock up too. */
  public static RestoreLock take(Connection connection) throws SQLException, InterruptedException {
    long instances = number(connection, INSTANCES);
    String lock = "select pg_try_advisory_lock(%s)::int".formatted(RESTORING);
    // Each instance holds it for a moment whenever it looks.
    if (!await(connection, lock, taken -> taken == 1, Duration.ofSeconds(3))) {
      throw new UnusableDatabaseException(
          "A backup, a restore or an upgrade of this database is under way; try again after it.");
    }
    if (!await(connection, INSTANCES, left -> left == 0, PATIENCE)) {
      throw new UnusableDatabaseException(
          "A service that uses this database did not stand aside; stop it, and try again.");
    }
    return new RestoreLock(connection, instances);
  }

  /** Keeps restores out until the connection is closed; false if one is under way. */
  public static boolean share(Connection connection) throws SQLException {
    return number(connection, "select pg_try_advisory_lock_shared(%s)::int".formatted(RESTORING))
        == 1;
  }

  /** How many instances stood aside. */
  public long instances() {
    return instances;
  }

  /** Gives the lock up, and tells whether those instances then came to serve again. */
  public boolean release() throws InterruptedException {
    try {
      number(connection, "select pg_advisory_unlock(%s)::int".formatted(RESTORING));
      return await(connection, READY, ready -> ready >= instances, PATIENCE);
    } catch (SQLException lost) {
      // An embedded server stops with a service that could not start again.
      return instances == 0;
    }
  }

  /** Counts the connection's instance as serving, until the connection is closed. */
  static void announce(Connection connection) throws SQLException {
    number(connection, "select pg_try_advisory_lock_shared(%s)::int".formatted(SERVING));
  }

  /** A number that each restore changes, as it makes the tables anew; 0 during one. */
  static long generation(Connection connection) throws SQLException {
    return number(
        connection,
        "select case when pg_try_advisory_xact_lock_shared(%s) then to_regclass('cluster')::oid::bigint end"
            .formatted(RESTORING));
  }

  private static boolean await(
      Connection connection, String query, LongPredicate wanted, Duration patience)
      throws SQLException, InterruptedException {
    long started = System.nanoTime();
    while (!wanted.test(number(connection, query))) {
      if (System.nanoTime() - started > patience.toNanos()) {
        return false;
      }
      Thread.sleep(100);
    }
    return true;
  }

  private static long number(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getLong(1);
    }
  }
}
