package org.jobverdict.service.jobs;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import org.jobverdict.service.database.FreshPlans;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Query;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Flux;

/** Jobs in order, a page at a time. Each page starts at a key, so a late one costs no more. */
final class JobPages implements Listing.Source<JobPages.Item> {
  private static final String BY_TIME = "listed_at";
  private static final long LAST_SECOND = 1L << 36;

  private final DatabaseClient database;
  private final FreshPlans plans;
  private final ServedVerdicts verdicts;
  private final String cluster;
  private final JobFilter filter;
  private final String key;

  /** The verdict is the run's, with its actions. */
  record Item(StoredRun run, String key, String verdict) {}

  private record Row(StoredRun run, String key) {}

  JobPages(
      DatabaseClient database,
      FreshPlans plans,
      ServedVerdicts verdicts,
      String cluster,
      JobFilter filter,
      Query query) {
    this.plans = plans;
    this.verdicts = verdicts;
    this.cluster = cluster;
    this.database = database;
    this.key =
        switch (query.choice("sort", "newest", "waste", "gpu-waste")) {
          case "waste" -> "coalesce(waste_core_hours, 0)";
          case "gpu-waste" -> "coalesce(waste_gpu_hours, 0)";
          default -> BY_TIME;
        };
    this.filter = key.equals(BY_TIME) ? filter : filter.and("outcome = 'inefficient'");
  }

  @Override
  public Flux<Item> after(@Nullable String position, int limit) {
    return (position == null ? filter : beyond(position))
        .select(
            database,
            StoredRun.COLUMNS + ", " + key + " as sort_key",
            key + " desc, id desc, run desc",
            limit)
        .map(
            row -> {
              StoredRun run = StoredRun.of(row);
              return new Row(
                  run,
                  String.valueOf(
                      key.equals(BY_TIME) ? run.listedAt() : row.get("sort_key", Double.class)));
            })
        .all()
        .collectList()
        .as(plans::run)
        .flatMap(
            rows ->
                verdicts.of(
                    cluster,
                    rows,
                    Row::run,
                    (row, verdict) -> new Item(row.run(), row.key(), verdict)))
        .flatMapIterable(items -> items);
  }

  @Override
  public String positionOf(Item item) {
    return item.key() + " " + item.run().run() + " " + item.run().id();
  }

  @Override
  public boolean mayBeCut(List<Item> page) {
    return PageBytes.mayBeCut(page, Item::run);
  }

  private JobFilter beyond(String position) {
    String[] parts = position.split(" ", 3);
    if (parts.length < 3) {
      throw Listing.badCursor();
    }
    try {
      Object value = key.equals(BY_TIME) ? Instant.parse(parts[0]) : Double.valueOf(parts[0]);
      if (value instanceof Instant time
          && (time.getEpochSecond() < 0 || time.getEpochSecond() > LAST_SECOND)) {
        throw Listing.badCursor();
      }
      return filter.and(
          "(" + key + ", id, run) < (?, ?, ?)", value, parts[2], Integer.parseInt(parts[1]));
    } catch (DateTimeException | NumberFormatException e) {
      throw Listing.badCursor();
    }
  }
}
