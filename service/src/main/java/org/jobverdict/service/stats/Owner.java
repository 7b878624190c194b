package org.jobverdict.service.stats;

import java.time.YearMonth;
import java.util.Map;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.clusters.Cluster;

/** The user, account or whole cluster whose jobs are counted. */
record Owner(Scope scope, Cluster cluster, String name) {

  /** Any kind's groups add up to the cluster, and partitions are few. */
  Kind kind() {
    return switch (scope) {
      case USER -> Kind.USER;
      case ACCOUNT -> Kind.ACCOUNT;
      case CLUSTER -> Kind.PARTITION;
    };
  }

  /** Selects the owner's rows among the sums of its kind. */
  String condition() {
    return scope == Scope.CLUSTER ? ":name = :cluster" : "name = :name";
  }

  Map<String, String> values() {
    return Map.of("cluster", cluster.name(), "name", name);
  }

  MonthlyStat in(YearMonth month, UserStat stat) {
    return new MonthlyStat(scope, cluster.name(), name, month, stat);
  }
}
