package org.jobverdict.service.sources;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How one source of one cluster is doing.
 *
 * @param state ok, waiting (not yet heard), failing or silent
 * @param lagSeconds from dataUpTo to now
 * @param error why it is failing or silent
 */
public record SourceStatus(
    String cluster,
    String source,
    String state,
    @Nullable Instant lastSuccess,
    @Nullable Instant dataUpTo,
    @Nullable Long lagSeconds,
    @Nullable Instant lastFailure,
    @Nullable String error) {

  boolean faulty() {
    return error != null;
  }
}
