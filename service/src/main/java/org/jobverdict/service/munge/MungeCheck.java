package org.jobverdict.service.munge;

import java.util.List;
import org.jobverdict.service.sources.Command;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.jobverdict.service.web.Refusal;
import org.springframework.core.env.Environment;

/** Makes a credential and decodes it. */
public final class MungeCheck implements SourceCheck {
  /** For the ServiceLoader. */
  public MungeCheck() {}

  @Override
  public List<Finding> run(Environment configuration) {
    Unmunge munge = Unmunge.configured(configuration);
    if (munge == null) {
      return List.of();
    }
    try {
      Command.Result made = munge.run("doctor", "munge");
      if (made.status() != 0) {
        throw Unmunge.unavailable("munge failed (" + made.complaint() + ")");
      }
      String user = munge.decode(made.text()).user();
      return List.of(Finding.fine("", "munge", "A credential of " + user + " was decoded."));
    } catch (Refusal e) {
      return List.of(
          Finding.fault(
              "",
              "munge",
              String.valueOf(e.getMessage()),
              "Install MUNGE, start munged with the cluster's key, and check"
                  + " jobverdict.munge.socket."));
    }
  }
}
