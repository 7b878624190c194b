package org.jobverdict.service.metrics;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.Case;
import org.jobverdict.service.jobs.CircumstanceSource;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** The table of measurements. Through {@code Cases}, all that judge a run see its metrics. */
@Component
class Measurements implements CircumstanceSource {
  private static final JsonMapper JSON = new JsonMapper();
  private static final ObjectReader READINGS = JSON.readerForListOf(Reading.class);

  private final DatabaseClient database;
  private final MeasuringSettings settings;

  Measurements(DatabaseClient database, MeasuringSettings settings) {
    this.database = database;
    this.settings = settings;
  }

  @Override
  public Mono<UnaryOperator<Case>> about(String cluster, List<JobRecord> jobs) {
    return database
        .sql(
            "select id, started_at, readings from measurement where cluster = :cluster and id = any(:ids) and readings <> '[]'")
        .bind("cluster", cluster)
        .bind("ids", jobs.stream().map(JobRecord::id).toArray(String[]::new))
        .map(row -> Map.entry(RunKey.of(row), Cells.text(row, "readings")))
        .all()
        .collectMap(Map.Entry::getKey, Map.Entry::getValue)
        .map(
            stored -> stored.isEmpty() ? UnaryOperator.identity() : each -> measured(each, stored));
  }

  Mono<Map<RunKey, Measurement>> of(String cluster, Collection<RunKey> runs) {
    return RunKey.bind(
            database.sql(
                "select * from measurement where cluster = :cluster and (id, started_at) in "
                    + RunKey.GIVEN),
            cluster,
            runs)
        .map(
            row ->
                new Measurement(
                    RunKey.of(row),
                    Cells.number(row, "basis"),
                    Cells.time(row, "until"),
                    Cells.flag(row, "finished"),
                    Cells.time(row, "measured_at"),
                    Cells.number(row, "rounds"),
                    READINGS.readValue(Cells.text(row, "readings"))))
        .all()
        .collectMap(Measurement::run);
  }

  /** The caller holds the cluster's lock, and judges the runs whose readings changed. */
  Mono<Void> save(String cluster, List<Measurement> all) {
    return RunKey.bind(
            database.sql(
                """
                insert into measurement
                select :cluster, * from unnest(cast(:ids as text[]), cast(:starts as timestamptz[]), cast(:bases as integer[]),
                  cast(:untils as timestamptz[]), cast(:finished as boolean[]), cast(:times as timestamptz[]),
                  cast(:rounds as integer[]), cast(:readings as text[]))
                on conflict (cluster, id, started_at) do update set (basis, until, finished, measured_at, rounds, readings) =
                  (excluded.basis, excluded.until, excluded.finished, excluded.measured_at, excluded.rounds, excluded.readings)
                """),
            cluster,
            all.stream().map(Measurement::run).toList())
        .bind("bases", all.stream().map(Measurement::basis).toArray(Integer[]::new))
        .bind("untils", all.stream().map(Measurement::until).toArray(Instant[]::new))
        .bind("finished", all.stream().map(Measurement::finished).toArray(Boolean[]::new))
        .bind("times", all.stream().map(Measurement::measuredAt).toArray(Instant[]::new))
        .bind("rounds", all.stream().map(Measurement::rounds).toArray(Integer[]::new))
        .bind(
            "readings",
            all.stream()
                .map(each -> JSON.writeValueAsString(each.readings()))
                .toArray(String[]::new))
        .then();
  }

  private Case measured(Case plain, Map<RunKey, String> stored) {
    Run run = Run.of(plain.job());
    String readings = run == null ? null : stored.get(run.key());
    return run == null || readings == null
        ? plain
        : new Case(
            Figure.addTo(
                plain.job(),
                Figure.best(READINGS.readValue(readings), run, settings.staleAfter()).values()),
            plain.circumstances());
  }
}
