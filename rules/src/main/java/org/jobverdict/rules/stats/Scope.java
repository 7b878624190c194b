package org.jobverdict.rules.stats;

import java.util.Locale;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/** Whose jobs a row of statistics counts. */
public enum Scope {
  USER,
  ACCOUNT,
  CLUSTER;

  /** The name of the field that says who. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The first fields of a row; for a cluster, {@code name} is the cluster's again. */
  public StatRow row(String cluster, String name) {
    return StatRow.EMPTY.text("cluster", cluster).text(word(), name);
  }

  @Nullable String nameIn(JobRecord job) {
    return switch (this) {
      case USER -> job.user();
      case ACCOUNT -> job.account();
      case CLUSTER -> job.cluster();
    };
  }
}
