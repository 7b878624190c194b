package org.jobverdict.service.serve;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import org.jobverdict.service.database.Outages;

/** Keeps from the log what is told elsewhere, once: an outage, and a failure to start. */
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
    return outage || failedStart ? FilterReply.DENY : FilterReply.NEUTRAL;
  }
}
