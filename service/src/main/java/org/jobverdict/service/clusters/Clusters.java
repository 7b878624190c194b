package org.jobverdict.service.clusters;

import io.r2dbc.spi.Readable;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.Refusal;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The table of clusters. A cluster comes into being with its first data. */
@Component
public class Clusters {
  public static final ZoneId DEFAULT_ZONE = ZoneId.of("UTC");

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
  private static final String SELECT = "select name, timezone from cluster";

  private final DatabaseClient database;
  private final TransactionalOperator transaction;

  Clusters(DatabaseClient database, TransactionalOperator transaction) {
    this.database = database;
    this.transaction = transaction;
  }

  /** Refuses a name that no cluster can have. */
  public static void checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw Refusal.badRequest(
          BadRecordException.quote(name)
              + " cannot name a cluster: use up to 64 letters, digits, dots, dashes and underscores.");
    }
  }

  /** The zone that a request names. */
  public static ZoneId zone(String name) {
    try {
      return ZoneId.of(name.replace(' ', '+'));
    } catch (DateTimeException e) {
      throw Refusal.badRequest(
          "timezone: "
              + BadRecordException.quote(name)
              + " is not a zone such as Europe/Berlin."
              + Spelling.suggestion(name, ZoneId.getAvailableZoneIds()));
    }
  }

  /** By name. */
  public Flux<Cluster> all() {
    return database.sql(SELECT + " order by name").map(Clusters::cluster).all();
  }

  public Mono<Cluster> find(String name) {
    return select(name, "");
  }

  /** Fails with 404 if there is none. */
  public Mono<Cluster> require(String name) {
    return find(name).switchIfEmpty(notFound(name));
  }

  /**
   * Runs work in a transaction that holds the cluster's row, as all that write its jobs must. The
   * result comes only after the commit.
   */
  public <T> Mono<T> locked(String name, Function<Cluster, Mono<T>> work) {
    return transaction.transactional(
        select(name, " for no key update").switchIfEmpty(notFound(name)).flatMap(work));
  }

  /** Like {@link #locked}, but creates the cluster if need be. */
  public <T> Mono<T> createdAndLocked(String name, Function<Cluster, Mono<T>> work) {
    checkName(name);
    Mono<Void> create =
        database
            .sql("insert into cluster (name) values (:name) on conflict do nothing")
            .bind("name", name)
            .then();
    return transaction.transactional(create.then(locked(name, work)));
  }

  /** The caller holds the lock, and sees to what depends on the zone. */
  public Mono<Cluster> setZone(String name, ZoneId zone) {
    return database
        .sql("update cluster set timezone = :zone where name = :name")
        .bind("zone", zone.getId())
        .bind("name", name)
        .then()
        .thenReturn(new Cluster(name, zone, true));
  }

  private Mono<Cluster> select(String name, String locking) {
    return database
        .sql(SELECT + " where name = :name" + locking)
        .bind("name", name)
        .map(Clusters::cluster)
        .one();
  }

  private static <T> Mono<T> notFound(String name) {
    return Mono.error(
        () -> Refusal.notFound("There is no cluster " + BadRecordException.quote(name) + "."));
  }

  private static Cluster cluster(Readable row) {
    String zone = row.get("timezone", String.class);
    return new Cluster(
        Cells.text(row, "name"), zone == null ? DEFAULT_ZONE : ZoneId.of(zone), zone != null);
  }
}
