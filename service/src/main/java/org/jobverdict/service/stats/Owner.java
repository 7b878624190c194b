package org.jobverdict.service.stats;

import java.time.YearMonth;
import java.util.Map;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.clusters.Cluster;

/** The user, account or whole cluster whose jobs are counted. */
record Owner(Scope scope, Cluster cluster, String name) {

  /** Selects the owner's rows among those of the cluster. */
  String condition() {
    return switch (scope) {
      case USER -> "user_name = :name";
      case ACCOUNT -> "account = :name";
      case CLUSTER -> "cluster = :name";
    };
  }

  Map<String, String> values() {
    return Map.of("cluster", cluster.name(), "name", name);
  }

  MonthlyStat in(YearMonth month, UserStat stat) {
    return new MonthlyStat(scope, cluster.name(), name, month, stat);
  }
}
