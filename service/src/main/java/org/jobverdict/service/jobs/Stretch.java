package org.jobverdict.service.jobs;

import java.util.Map;
import org.jobverdict.service.jobs.StoredRuns.Position;
import org.jobverdict.service.web.Period;

/** The runs of a cluster after one position, up to and including another. */
public record Stretch(String cluster, Position after, Position until) {
  static final String CONDITION =
      "(listed_at, id, run) > (:afterTime, :afterId, :afterRun) and (listed_at, id, run) <= (:untilTime, :untilId, :untilRun)";

  /** No id is empty, so these positions lie before all runs of their time. */
  public static Stretch of(String cluster, Period period) {
    return new Stretch(
        cluster, new Position(period.start(), "", 0), new Position(period.end(), "", 0));
  }

  public Stretch beyond(Position position) {
    return new Stretch(cluster, position, until);
  }

  Stretch upTo(Position position) {
    return new Stretch(cluster, after, position);
  }

  /** For {@link #CONDITION} and {@code :cluster}. */
  public Map<String, Object> values() {
    return Map.of(
        "cluster", cluster,
        "afterTime", after.listedAt(),
        "afterId", after.id(),
        "afterRun", after.run(),
        "untilTime", until.listedAt(),
        "untilId", until.id(),
        "untilRun", until.run());
  }
}
