package org.jobverdict.rules.stats;

import java.time.YearMonth;

/**
 * The figures of the jobs that ended in one calendar month.
 *
 * @param name of the user, account or cluster
 */
public record MonthlyStat(
    Scope scope, String cluster, String name, YearMonth month, UserStat stat) {

  /** The names of a row's fields, as a CSV header. */
  public static String csvHeader(Scope scope) {
    return new MonthlyStat(scope, "", "", YearMonth.of(1970, 1), UserStat.NONE).row().csvHeader();
  }

  public StatRow row() {
    return scope.row(cluster, name).text("month", month).figures(stat);
  }
}
