package org.jobverdict.service.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the transactions of instances that are frozen or cut off, whose locks would stall the
 * others. A live instance's {@link DatabaseWatch} begins a statement twice a second.
 *
 * <p>PostgreSQL's own time limits cannot tell such an instance from one whose work is slow, and
 * that for idle transactions misses a session that is stuck within a statement or its answer.
 */
final class SilentInstances {
  private static final Logger LOG = LoggerFactory.getLogger(SilentInstances.class);

  private static final String END =
      """
      select application_name, count(pg_terminate_backend(pid)) from (
        select pid, application_name, xact_start,
          max(greatest(backend_start, query_start)) over (partition by application_name) as heard
        from pg_stat_activity
        where datname = current_database() and usename = current_user and application_name like ?) as sessions
      where xact_start is not null and heard < now() - ? * interval '1 second'
      group by application_name
      """;

  private boolean failing;

  /** Never fails, since the database may well be usable all the same. */
  void endTransactions(Connection connection) {
    try (PreparedStatement statement = connection.prepareStatement(END)) {
      statement.setString(1, Instance.ANY);
      statement.setLong(2, Instance.SILENCE.toSeconds());
      try (ResultSet ended = statement.executeQuery()) {
        while (ended.next()) {
          LOG.warn(
              "The instance \"{}\" has fallen silent, so its transactions ({}) were rolled back.",
              ended.getString(1),
              ended.getInt(2));
        }
      }
      failing = false;
    } catch (SQLException e) {
      if (!failing && !Outages.isOutage(e)) {
        failing = true;
        LOG.warn("A frozen instance could not be made to give up its locks: {}", e.getMessage());
      }
    }
  }
}
