package org.jobverdict.service.suggestions;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.incidents.IncidentListener;
import org.jobverdict.service.incidents.Particulars;
import org.jobverdict.service.jobs.EndingListener;
import org.jobverdict.service.nodes.NodeListener;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.web.Period;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The days that are due to be searched for trouble. Whoever writes holds the cluster's lock, in the
 * transaction of the change that made them due.
 */
@Component
public class DueDays implements EndingListener, NodeListener, IncidentListener {
  private static final Duration RETRY = Duration.ofMinutes(10);
  private static final String READY = "due is not null and (retry is null or retry <= :now)";

  private final DatabaseClient database;
  private final RuleSets ruleSets;
  private final Clock clock;

  /** {@code number} changes whenever the day is marked again. */
  record Due(LocalDate day, long number) {}

  DueDays(DatabaseClient database, RuleSets ruleSets, Clock clock) {
    this.database = database;
    this.ruleSets = ruleSets;
    this.clock = clock;
  }

  /** What cluster rules see of this period has changed. */
  public Mono<Void> dataChanged(String cluster, Instant from, Instant to) {
    return window().flatMap(window -> mark(cluster, around(from, to, window).toList()));
  }

  /** Marks those days of a period that have data, as is right after a change of the rules. */
  public Mono<Void> again(String cluster, Period period) {
    return inPeriod(
            "update suggestion_day set due = nextval('suggestion_due'), retry = null",
            "",
            cluster,
            period)
        .then();
  }

  @Override
  public Mono<Void> endingsChanged(String cluster, Set<Instant> ends) {
    return window()
        .flatMap(
            window -> {
              Set<LocalDate> days = new TreeSet<>();
              ends.forEach(end -> around(end, end, window).forEach(days::add));
              return mark(cluster, days);
            });
  }

  @Override
  public Mono<Void> changed(Cluster cluster, Set<String> nodes, Instant from, Instant to) {
    return dataChanged(cluster.name(), from, to);
  }

  @Override
  public Mono<Void> changed(String cluster, Particulars incident) {
    Instant to = incident.to();
    return window()
        .flatMap(
            window ->
                again(
                    cluster,
                    new Period(
                        incident.from().minus(window),
                        to == null ? null : to.plus(window).plusSeconds(1))));
  }

  Mono<Void> mark(String cluster, Collection<LocalDate> days) {
    return database
        .sql(
            """
            insert into suggestion_day (cluster, day, due)
            select :cluster, day, nextval('suggestion_due') from unnest(cast(:days as date[])) day
            on conflict (cluster, day) do update set due = excluded.due
            """)
        .bind("cluster", cluster)
        .bind("days", days.toArray(LocalDate[]::new))
        .then();
  }

  /** The days of a period on or near which there is data, in order. */
  Flux<LocalDate> known(String cluster, Period period) {
    return inPeriod("select day from suggestion_day", " order by day", cluster, period)
        .map(row -> Cells.of(row, 0, LocalDate.class))
        .all();
  }

  Mono<List<String>> clustersWithWork() {
    return database
        .sql(
            "select name from cluster where exists (select from suggestion_day where cluster = name and "
                + READY
                + ")")
        .bind("now", clock.instant())
        .map(row -> Cells.of(row, 0, String.class))
        .all()
        .collectList();
  }

  /** The day that has waited longest, and the due ones among so many days from there on. */
  Mono<List<Due>> next(String cluster, int days) {
    return database
        .sql(
            """
            select day, due from suggestion_day,
              (select day as first from suggestion_day where cluster = :cluster and %1$s order by due limit 1) oldest
            where cluster = :cluster and day >= first and day < first + :days and %1$s
            order by day
            """
                .formatted(READY))
        .bind("cluster", cluster)
        .bind("days", days)
        .bind("now", clock.instant())
        .map(row -> new Due(Cells.of(row, 0, LocalDate.class), Cells.of(row, 1, Long.class)))
        .all()
        .collectList();
  }

  /**
   * Gives the days that were still due, as another search may have settled some from newer data. A
   * day that was marked again since it was taken stays due.
   */
  Mono<List<LocalDate>> settle(String cluster, List<Due> searched) {
    return database
        .sql(
            """
            update suggestion_day set due = case when due <> all(:numbers) then due end, retry = null
            where cluster = :cluster and day = any(:days) and due is not null
            returning day
            """)
        .bind("cluster", cluster)
        .bind("days", searched.stream().map(Due::day).toArray(LocalDate[]::new))
        .bind("numbers", searched.stream().map(Due::number).toArray(Long[]::new))
        .map(row -> Cells.of(row, 0, LocalDate.class))
        .all()
        .collectList();
  }

  /** Lets other days go first. */
  Mono<Void> postpone(String cluster, List<Due> failed) {
    return database
        .sql(
            "update suggestion_day set retry = :retry where cluster = :cluster and day = any(:days)")
        .bind("cluster", cluster)
        .bind("retry", clock.instant().plus(RETRY))
        .bind("days", failed.stream().map(Due::day).toArray(LocalDate[]::new))
        .then();
  }

  private DatabaseClient.GenericExecuteSpec inPeriod(
      String sql, String order, String cluster, Period period) {
    return database
        .sql(sql + " where cluster = :cluster and day between :first and :last" + order)
        .bind("cluster", cluster)
        .bind("first", Day.of(period.start()))
        .bind("last", Day.of(period.end().minusNanos(1)));
  }

  private Mono<Duration> window() {
    return ruleSets.active().map(RuleSet::longestWindow);
  }

  private static Stream<LocalDate> around(Instant from, Instant to, Duration window) {
    return Day.of(from.minus(window)).datesUntil(Day.of(to.plus(window)).plusDays(1));
  }
}
