package org.jobverdict.service.sources;

import java.util.List;
import org.jobverdict.service.settings.SettingException;
import org.springframework.core.env.Environment;

/**
 * Tests one kind of source for the command doctor, without a database or a running service, and
 * changes nothing. {@link java.util.ServiceLoader} finds the checks.
 */
public interface SourceCheck {
  /** Blocks. Empty if no such source is configured; may throw a {@link SettingException}. */
  List<Finding> run(Environment configuration);
}
