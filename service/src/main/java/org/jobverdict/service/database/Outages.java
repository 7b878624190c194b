package org.jobverdict.service.database;

import io.r2dbc.spi.R2dbcException;
import io.r2dbc.spi.R2dbcNonTransientResourceException;
import io.r2dbc.spi.R2dbcTimeoutException;
import io.r2dbc.spi.R2dbcTransientResourceException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.transaction.CannotCreateTransactionException;

/** Tells a database that is away from a statement that is wrong. */
public final class Outages {
  public static final String AWAY = "The database is away";

  /** Lost connections, lack of resources, shutdown and start-up, and a standby after a failover. */
  private static final Pattern STATES = Pattern.compile("08(?!P01)...|53...|57P0.|25006");

  private Outages() {}

  /** An outage in the service's own words. */
  public static RuntimeException away() {
    return new R2dbcTransientResourceException(AWAY);
  }

  /** Whether the same work may succeed once the database is back. Looks through causes. */
  public static boolean isOutage(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream().anyMatch(Outages::signalsOutage);
  }

  private static boolean signalsOutage(Throwable failure) {
    if (failure instanceof R2dbcException driver) {
      return driver.getSqlState() != null
          ? STATES.matcher(driver.getSqlState()).matches()
          : driver instanceof R2dbcNonTransientResourceException
              || driver instanceof R2dbcTransientResourceException
              || driver instanceof R2dbcTimeoutException;
    }
    if (failure instanceof SQLException driver) {
      return driver instanceof SQLTransientConnectionException
          || STATES.matcher(String.valueOf(driver.getSQLState())).matches();
    }
    // A failed rollback hides the lost connection that called for it.
    return failure instanceof CannotCreateTransactionException
        || Arrays.stream(failure.getSuppressed()).anyMatch(Outages::isOutage);
  }
}
