package org.jobverdict.service.backup;

import java.time.Instant;
import java.util.Map;

/**
 * What a backup holds, to tell a person.
 *
 * @param place of the database that it was read from or into, as in "in /srv/data"
 * @param rows by table
 */
public record Contents(String place, Instant created, Map<String, Long> rows) {
  public Contents {
    rows = Map.copyOf(rows);
  }

  /** Each run of a requeued job counts. */
  public long jobs() {
    return rows.getOrDefault("job", 0L);
  }

  public long ruleVersions() {
    return rows.getOrDefault("rule_set", 0L);
  }

  /** Suggested and deleted ones count too. */
  public long incidents() {
    return rows.getOrDefault("incident", 0L);
  }
}
