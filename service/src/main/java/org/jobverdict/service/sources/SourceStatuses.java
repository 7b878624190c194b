package org.jobverdict.service.sources;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.service.settings.Section;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Keeps each source's last success and failure, and logs when one begins or ceases to fail. Noting
 * either never fails. A source is named after its section of the settings, alone or with a suffix,
 * as in slurm-nodes; it is then shown only for as long as that section is configured.
 */
@Component
public class SourceStatuses {
  private static final Logger LOG = LoggerFactory.getLogger(SourceStatuses.class);
  private static final int MAX_ERROR = 1000;

  @Section("jobverdict.sources")
  record Settings(@DefaultValue("15m") Duration silentAfter) {
    Settings {
      if (silentAfter.toSeconds() < 1) {
        throw new IllegalArgumentException("silent-after must be a time such as 15m");
      }
    }
  }

  private final DatabaseClient database;
  private final Clock clock;
  private final Instant started;
  private final Duration silentAfter;
  private final Map<String, List<String>> clustersBySection;

  /** The table as last seen, so that health, which anyone may ask for, costs no query. */
  private final Map<String, Heard> seen = new ConcurrentHashMap<>();

  SourceStatuses(DatabaseClient database, Clock clock, Settings settings, Environment environment) {
    this.database = database;
    this.clock = clock;
    started = now();
    silentAfter = settings.silentAfter();
    clustersBySection =
        Stream.of("slurm", "rabbitmq", "prometheus", "influxdb")
            .collect(
                Collectors.toMap(
                    Function.identity(), section -> ClusterSettings.having(environment, section)));
  }

  /**
   * Notes that the source answered.
   *
   * @param dataUpTo how far its data reaches. Once a source has given this, it is expected to go
   *     on, and counts as silent when it stops, unless it is Prometheus or InfluxDB.
   */
  public Mono<Void> succeeded(String cluster, String source, @Nullable Instant dataUpTo) {
    var statement =
        database.sql(
            """
            insert into source_status as old (cluster, source, last_success, data_up_to)
            values (:cluster, :source, :now, :data)
            on conflict (cluster, source) do update set last_success = :now, error = null,
              data_up_to = greatest(old.data_up_to, excluded.data_up_to)
            returning *
            """);
    return note(
        cluster,
        source,
        // A node whose clock runs ahead must not hide a lag until that time has come.
        now ->
            dataUpTo == null
                ? statement.bindNull("data", Instant.class)
                : statement.bind("data", dataUpTo.isAfter(now) ? now : dataUpTo));
  }

  /** The sentence is shown to staff and portals, so it holds no secret. */
  public Mono<Void> failed(String cluster, String source, String sentence) {
    String error = StringUtils.abbreviate(sentence.replaceAll("\\p{Cc}+", " ").strip(), MAX_ERROR);
    var statement =
        database.sql(
            """
            insert into source_status (cluster, source, last_failure, error)
            values (:cluster, :source, :now, :error)
            on conflict (cluster, source) do update set last_failure = :now, error = :error
            returning *
            """);
    return note(cluster, source, now -> statement.bind("error", error));
  }

  private Mono<Void> note(
      String cluster, String source, Function<Instant, DatabaseClient.GenericExecuteSpec> upsert) {
    return Mono.fromSupplier(this::now)
        .flatMap(
            now ->
                upsert
                    .apply(now)
                    .bind("cluster", cluster)
                    .bind("source", source)
                    .bind("now", now)
                    .map(Heard::of)
                    .one())
        .doOnNext(this::tellOfChange)
        .doOnError(e -> LOG.warn("The status of {} of {} was not stored", source, cluster, e))
        .onErrorComplete()
        .then();
  }

  private void tellOfChange(Heard heard) {
    Heard before = seen.put(heard.key(), heard);
    boolean wasFailing = before != null && before.error() != null;
    if (heard.error() != null && !wasFailing) {
      LOG.warn("The source {} of {} fails: {}", heard.source(), heard.cluster(), heard.error());
    } else if (heard.error() == null && wasFailing) {
      LOG.info("The source {} of {} works again.", heard.source(), heard.cluster());
    }
  }

  /** As stored by any instance of the service, by cluster and source. */
  public Mono<List<SourceStatus>> all() {
    return database
        .sql("select * from source_status")
        .map(Heard::of)
        .all()
        .collectMap(Heard::key)
        .map(
            rows -> {
              seen.putAll(rows);
              seen.keySet().retainAll(rows.keySet());
              return statuses(rows);
            });
  }

  List<SourceStatus> lastSeen() {
    return statuses(seen);
  }

  /** Whether there was such a source. */
  Mono<Boolean> forget(String cluster, String source) {
    return database
        .sql("delete from source_status where cluster = :cluster and source = :source")
        .bind("cluster", cluster)
        .bind("source", source)
        .fetch()
        .rowsUpdated()
        .map(rows -> rows > 0)
        .doOnNext(deleted -> seen.remove(Heard.nothing(cluster, source).key()));
  }

  private List<SourceStatus> statuses(Map<String, Heard> rows) {
    Map<String, Heard> shown = new TreeMap<>();
    clustersBySection.forEach(
        (section, clusters) ->
            clusters.stream()
                .map(cluster -> Heard.nothing(cluster, section))
                .forEach(awaited -> shown.put(awaited.key(), awaited)));
    List<Heard> current = rows.values().stream().filter(this::configured).toList();
    current.forEach(row -> shown.remove(Heard.nothing(row.cluster(), row.section()).key()));
    current.forEach(row -> shown.put(row.key(), row));
    Instant now = now();
    return shown.values().stream().map(row -> row.status(now, started, silentAfter)).toList();
  }

  private boolean configured(Heard row) {
    List<String> clusters = clustersBySection.get(row.section());
    return clusters == null || clusters.contains(row.cluster());
  }

  private Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }
}
