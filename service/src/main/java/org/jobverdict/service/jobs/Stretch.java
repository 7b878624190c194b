package org.jobverdict.service.jobs;

import java.time.Instant;
import java.util.Map;
import org.jobverdict.service.web.Period;

/** The runs of a cluster after one position, up to and including another. */
public record Stretch(String cluster, Position after, Position until) {
  static final String CONDITION =
      "(listed_at, id, run) > (:afterTime, :afterId, :afterRun) and (listed_at, id, run) <= (:untilTime, :untilId, :untilRun)";

  private static final String ORDER = "listed_at, id, run";

  /** A place in a cluster's runs, oldest first. */
  public record Position(Instant listedAt, String id, int run) {
    public static Position of(StoredRun run) {
      return new Position(run.listedAt(), run.id(), run.run());
    }
  }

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

  /**
   * A query for the first runs, bounded in number and {@linkplain PageBytes bytes}.
   *
   * @param read the columns of the table that {@code columns} need
   */
  static String page(String columns, String read, int most) {
    String rows =
        "select %s, %s from job where cluster = :cluster and %s order by %s limit %d"
            .formatted(read, PageBytes.SIZE, CONDITION, ORDER, most);
    return PageBytes.limit(columns, rows, ORDER);
  }

  /** For {@link #CONDITION} and {@code :cluster}. */
  Map<String, Object> values() {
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
