package org.jobverdict.rules.stats;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.rules.verdict.Verdict;

/** Sums verdicts up by the month in which their jobs ended. Not thread-safe. */
public final class MonthlyStats {
  private record Key(String cluster, String name, YearMonth month) {}

  private final Scope scope;
  private final ZoneId zone;
  private final Map<Key, Tally> tallies = new HashMap<>();

  public MonthlyStats(Scope scope, ZoneId zone) {
    this.scope = scope;
    this.zone = zone;
  }

  /** Leaves out a job that did not run and end, or that lacks the scope's name. */
  public void add(Verdict verdict) {
    Instant ended = verdict.job().endedAt();
    String name = scope.nameIn(verdict.job());
    if (ended != null && name != null && !name.isEmpty()) {
      Key key = new Key(verdict.job().cluster(), name, YearMonth.from(ended.atZone(zone)));
      tallies.computeIfAbsent(key, absent -> new Tally()).add(verdict);
    }
  }

  /** By cluster, name and month. */
  public List<MonthlyStat> all() {
    return tallies.entrySet().stream()
        .map(each -> stat(each.getKey(), each.getValue()))
        .sorted(
            Comparator.comparing(MonthlyStat::cluster)
                .thenComparing(MonthlyStat::name)
                .thenComparing(MonthlyStat::month))
        .toList();
  }

  private MonthlyStat stat(Key key, Tally tally) {
    return new MonthlyStat(scope, key.cluster(), key.name(), key.month(), tally.total());
  }
}
