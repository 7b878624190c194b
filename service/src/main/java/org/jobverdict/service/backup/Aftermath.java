package org.jobverdict.service.backup;

import java.sql.SQLException;
import java.time.Instant;
import org.jobverdict.service.policies.Policies;

/** Keeps restored state from being taken for the present. It works on this release's tables. */
final class Aftermath {
  private static final String STATEMENTS =
      """
      -- The instances that held these tasks are gone.
      update scheduled_tasks set picked = false, picked_by = null, last_heartbeat = null where picked;
      update evaluation_slice set picked = false, picked_by = null, last_heartbeat = null where picked;

      -- Since the backup, a warned job may have been kept or cancelled, or have gone back to work.
      delete from episode;
      update mail set state = 'withdrawn', secret_content = null where state = 'waiting' and template = 'warning';

      -- Whoever has signed out since must stay so.
      delete from console_session;

      -- A stream's reader may have seen numbers past the backup's. None has outrun the clock's microseconds.
      update cluster set last_verdict = greatest(last_verdict, (extract(epoch from clock_timestamp()) * 1e6)::bigint)
      """;

  /** The policy may have been disarmed since, or the original service may still be at work. */
  private static final String STOP_ACTIONS =
      """
      update action_switch set stopped = true, changed = now(), changed_by = 'restore'
      where not stopped and %s returning changed_by
      """
          .formatted(Policies.ANY_ARMED);

  private Aftermath() {}

  /** Whether actions had to be stopped. */
  static boolean settle(Catalogue catalogue, Instant backedUp) throws SQLException {
    catalogue.execute(STATEMENTS);
    boolean stopped = !catalogue.rows(STOP_ACTIONS).isEmpty();
    catalogue.rows(
        "insert into audit (happened, actor, action, subject, detail) values (now(), 'restore', 'database.restore', ?, ?) returning id",
        "the backup of " + backedUp,
        stopped ? "Actions were stopped, as a policy is armed" : "");
    return stopped;
  }
}
