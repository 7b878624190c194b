package org.jobverdict.service.serve;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.concurrent.CancellationException;
import org.jobverdict.service.database.Outages;

/**
 * Keeps from the log what is told elsewhere, once: an outage, a takeover, and a failure to start.
 */
public final class QuietLog extends Filter<ILoggingEvent> {
  /** For Logback. */
  public QuietLog() {}

  @Override
  public FilterReply decide(ILoggingEvent event) {
    boolean outage =
        event.getThrowableProxy() instanceof ThrowableProxy proxy
            && Outages.isOutage(proxy.getThrowable());
    String message = String.valueOf(event.getMessage());
    boolean failedStart =
        event.getLoggerName().endsWith("LoggingFailureAnalysisReporter")
            || message.startsWith("Application run failed")
            || message.startsWith("Exception encountered during context initialization");
    // Spring names the cause of an answer that broke off, but does not attach it.
    boolean cutByOutage =
        event.getLoggerName().endsWith("HttpWebHandlerAdapter")
            && message.contains(Outages.AWAY + "]");
    // db-scheduler calls it a bug when a run ends after another instance has been given its task.
    boolean takenOver =
        event.getThrowableProxy() != null
            && String.valueOf(event.getThrowableProxy().getMessage())
                .startsWith("Expected one execution to be");
    // Spring names only the work's own end when an outage also fails its rollback.
    boolean cancelled =
        event.getLoggerName().endsWith("TransactionalOperatorImpl")
            && event.getThrowableProxy() instanceof ThrowableProxy proxy
            && proxy.getThrowable() instanceof CancellationException;
    // The tasks of a cluster that has left the settings, which db-scheduler drops by itself.
    boolean retired = message.startsWith("Failed to find implementation for task");
    return retired || outage || cutByOutage || takenOver || cancelled || failedStart
        ? FilterReply.DENY
        : FilterReply.NEUTRAL;
  }
}
