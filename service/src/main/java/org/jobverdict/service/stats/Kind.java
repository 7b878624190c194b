package org.jobverdict.service.stats;

import java.util.Locale;

/** What stored sums are grouped by. Their name is empty for the jobs that have none. */
enum Kind {
  USER,
  ACCOUNT,
  PARTITION,
  APPLICATION,
  CONCLUSION;

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** In the table of jobs. */
  String column() {
    return this == USER ? "user_name" : word();
  }

  /**
   * A table {@code sums} of {@code :cluster}, with a row for each {@code name} and {@code month}.
   */
  String months() {
    return this == USER
        ? "(select user_name as name, * from user_stat where cluster = :cluster) as sums"
        : stored("monthly");
  }

  /** The same for each {@code day} in UTC. */
  String days() {
    return stored("not monthly");
  }

  private String stored(String span) {
    return "(select day as month, * from group_stat where cluster = :cluster and %s and kind = '%s') as sums"
        .formatted(span, word());
  }
}
