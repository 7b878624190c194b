package org.jobverdict.service.series;

import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.service.database.Cells;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The series that are pushed to us. Readings are kept as they came, and rates are made when they
 * are read or rolled up, so it does not matter in which order, how often or at which instance they
 * arrive.
 */
@Component
class SeriesStore implements SeriesSource {
  static final String NAME = "series";

  private static final String HOURS = "cluster = :cluster and hour between :first and :last";

  /** Every hour is in the coarse tier, or waits for it. */
  private static final String NODES =
      """
      select node from unnest(:nodes) as asked (node)
      where exists (select from series_hour where node = asked.node and %1$s)
        or exists (select from series_coarse where node = asked.node and %1$s and rolled_up > :first)
      order by node
      """
          .formatted(HOURS);

  /**
   * For each hour the coarsest tier that is fine enough, else the finest that is left. What waits
   * in the inbox needs the hour's other readings. It is one statement, so that it sees a roll-up
   * either before or after.
   */
  private static final String BLOCKS =
      """
      with waiting as (select distinct hour from series_inbox where node = :node and %1$s),
      kept as (
        select hour, step, partial, data, step = 0 and hour in (select hour from waiting) as needed
        from (select * from series_raw union all select * from series_fine union all select * from series_coarse) tiers
        where node = :node and %1$s and rolled_up > :first)
      (select distinct on (hour) hour, step, partial, data from kept where not partial
        order by hour, needed desc, case when step <= :step then -step else step end)
      union all select hour, step, partial, data from kept where partial and needed
      union all select hour, 0, false, data from series_inbox where node = :node and %1$s
      order by hour
      """
          .formatted(HOURS);

  private final DatabaseClient database;
  private final Inbox inbox;
  private final ObjectProvider<SeriesListener> listeners;
  private final Clock clock;

  SeriesStore(
      DatabaseClient database, Inbox inbox, ObjectProvider<SeriesListener> listeners, Clock clock) {
    this.database = database;
    this.inbox = inbox;
    this.listeners = listeners;
    this.clock = clock;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean serves(String cluster) {
    return true;
  }

  @Override
  public boolean announcesArrivals() {
    return true;
  }

  /**
   * Stores readings and tells the listeners; after a failure, write them again. Gives the
   * complaints so far, and those of the store.
   */
  Mono<List<String>> write(String cluster, Batch batch, List<String> complaints) {
    if (batch.hours().isEmpty()) {
      return Mono.just(complaints);
    }
    return inbox
        .add(cluster, List.copyOf(batch.hours()), clock.instant())
        .delayUntil(
            stored ->
                Flux.fromIterable(listeners)
                    .concatMap(
                        listener ->
                            listener.arrived(cluster, batch.nodes(), batch.first(), batch.last())))
        .map(full -> Stream.concat(full.stream(), complaints.stream()).toList());
  }

  @Override
  public Flux<Series> read(SeriesQuery query) {
    return sql(NODES, query)
        .bind("nodes", query.nodes().toArray(String[]::new))
        .map(row -> Cells.text(row, "node"))
        .all()
        .collectList()
        .flatMapIterable(nodes -> nodes)
        .concatMap(node -> read(query, node));
  }

  /** The connection is given back before the caller takes any series, however slow that is. */
  private Flux<Series> read(SeriesQuery query, String node) {
    int step = (int) Math.max(0, Math.min(query.step().toSeconds(), Integer.MAX_VALUE / 4));
    return sql(BLOCKS, query)
        .bind("node", node)
        .bind("step", step)
        .map(StoredBlock::of)
        .all()
        .publishOn(Schedulers.boundedElastic(), 8)
        .collect(() -> new NodeSeries(query, node, step), NodeSeries::add)
        .flatMapMany(series -> Flux.fromStream(series.finish()));
  }

  /** The last figures of an hour reach into the next. */
  private DatabaseClient.GenericExecuteSpec sql(String statement, SeriesQuery query) {
    return database
        .sql(statement)
        .bind("cluster", query.cluster())
        .bind("first", Hour.startOf(query.from().getEpochSecond() - Readings.MAX_GAP_SECONDS))
        .bind("last", query.to().getEpochSecond());
  }
}
