package org.jobverdict.service.digests;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A mail that a period calls for.
 *
 * @param user null for the administrators
 * @param withheld the word for why it would not go; null if it would
 */
record Draft(
    String template,
    String cluster,
    @Nullable String user,
    Instant from,
    Instant to,
    @Nullable String withheld,
    Map<String, Object> values) {
  /** The only reason that can pass while the period's mail is due, and concerns one user alone. */
  static final String UNDECIDED = "suggestion";

  /** The first reason stands. */
  Draft unless(boolean applies, String reason) {
    return applies && withheld == null
        ? new Draft(template, cluster, user, from, to, reason, values)
        : this;
  }
}
