package org.jobverdict.service.serve;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.service.database.UnusableDatabaseException;
import org.jobverdict.service.sources.SettingException;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.boot.web.server.WebServerException;

/** The service did not start, and has left nothing running. The message is one sentence. */
public final class StartFailure extends RuntimeException {
  public StartFailure(Throwable cause) {
    super(sentence(cause), cause);
  }

  static String sentence(Throwable failure) {
    String root =
        String.valueOf(ExceptionUtils.getRootCause(failure).getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("\\.$", "");
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof UnusableDatabaseException || cause instanceof SettingException) {
        return String.valueOf(cause.getMessage());
      }
      if (cause instanceof PortInUseException taken) {
        return "Port " + taken.getPort() + " is in use; choose another with --port.";
      }
      if (cause instanceof WebServerException) {
        return "The service cannot listen (" + root + "); check --address and --port.";
      }
      if (cause instanceof BindException setting) {
        return "A setting is wrong (" + setting.getName() + "): " + root + ".";
      }
    }
    return "The service cannot start: " + root + ".";
  }
}
