package org.jobverdict.service.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.r2dbc.spi.Readable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.json.Json;
import org.jobverdict.facts.live.CpuLog;
import org.jobverdict.facts.live.Queued;
import org.jobverdict.service.database.Cells;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The runs that are being followed: whose end is awaited, whose cores are known, their CPU time.
 */
@Component
class FollowedRuns {
  /** Longer than a controller usually remembers a job, so that none is taken for new. */
  private static final Duration KEPT = Duration.ofHours(1);

  private static final String AMONG =
      " cluster = :cluster and (key, submit) in (select * from unnest(cast(:keys as text[]), cast(:submits as bigint[])))";

  private final DatabaseClient database;
  private final Clock clock;

  /** The key is as in {@link Queued}, and the submit time in Unix seconds. */
  record RunId(String key, long submit) {
    static RunId of(JobRecord run) {
      return new RunId(Queued.keyOf(run.id()), requireNonNull(run.submit()).getEpochSecond());
    }

    static RunId of(Readable row) {
      return new RunId(Cells.text(row, "key"), Cells.whole(row, "submit"));
    }
  }

  record Running(RunId id, String rawId, List<String> nodes, @Nullable CpuLog cpu) {}

  FollowedRuns(DatabaseClient database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** An end is final, in whatever order the answers come, and accounting then has the CPU time. */
  Mono<Void> note(String cluster, List<JobRecord> records) {
    Map<RunId, JobRecord> runs = new LinkedHashMap<>();
    // An array may have a cancelled range beside one that still waits.
    records.forEach(run -> runs.merge(RunId.of(run), run, (a, b) -> a.unfinished() ? a : b));
    Collection<JobRecord> all = runs.values();
    return among(
            """
            insert into slurm_run as old (cluster, key, submit, raw_id, node_list, running, finished_at)
            select :cluster, key, submit, raw_id, node_list, running, case when not open then cast(:now as timestamptz) end
            from unnest(cast(:keys as text[]), cast(:submits as bigint[]), cast(:raw as text[]),
              cast(:nodes as text[]), cast(:running as boolean[]), cast(:open as boolean[]))
              as new (key, submit, raw_id, node_list, running, open)
            on conflict (cluster, key, submit) do update
            set raw_id = excluded.raw_id, node_list = excluded.node_list, running = excluded.running,
              finished_at = excluded.finished_at, cpu = case when excluded.finished_at is null then old.cpu end
            where old.finished_at is null and (excluded.finished_at is not null or excluded.running <> old.running)
            """,
            cluster,
            runs.keySet())
        .bind("now", clock.instant())
        .bind(
            "raw",
            all.stream()
                .map(run -> requireNonNullElse(run.rawId(), run.id()))
                .toArray(String[]::new))
        .bind(
            "nodes",
            all.stream().map(run -> requireNonNullElse(run.nodeList(), "")).toArray(String[]::new))
        .bind(
            "running",
            all.stream().map(run -> run.state() == JobState.RUNNING).toArray(Boolean[]::new))
        .bind("open", all.stream().map(JobRecord::unfinished).toArray(Boolean[]::new))
        .then();
  }

  Mono<Set<RunId>> unfinished(String cluster) {
    return ids(cluster, "finished_at is null");
  }

  Mono<Set<RunId>> finished(String cluster) {
    return ids(cluster, "finished_at is not null");
  }

  Mono<Set<RunId>> placed(String cluster, Collection<RunId> runs) {
    return among("select key, submit from slurm_run where placed and" + AMONG, cluster, runs)
        .map((Readable row) -> RunId.of(row))
        .all()
        .collect(Collectors.toSet());
  }

  Mono<Void> markPlaced(String cluster, Collection<RunId> runs) {
    return among("update slurm_run set placed = true where" + AMONG, cluster, runs).then();
  }

  /** Drops these runs, and those that ended long ago. */
  Mono<Void> forget(String cluster, Collection<RunId> runs) {
    return among(
            "delete from slurm_run where (cluster = :cluster and finished_at < :old) or" + AMONG,
            cluster,
            runs)
        .bind("old", clock.instant().minus(KEPT))
        .then();
  }

  /** Some running jobs that were last sampled before that time, the longest ago first. */
  Mono<List<Running>> dueForSample(String cluster, Instant before, int limit) {
    return database
        .sql(
            """
            select * from slurm_run where cluster = :cluster and running and (sampled_at is null or sampled_at < :before)
            order by sampled_at nulls first limit :limit
            """)
        .bind("cluster", cluster)
        .bind("before", before)
        .bind("limit", limit)
        .map(FollowedRuns::running)
        .all()
        .collectList();
  }

  Mono<Void> markSampled(String cluster, Collection<RunId> runs) {
    return among("update slurm_run set sampled_at = :now where" + AMONG, cluster, runs)
        .bind("now", clock.instant())
        .then();
  }

  Mono<Void> saveCpu(String cluster, Map<RunId, CpuLog> logs) {
    return among(
            """
            update slurm_run old set cpu = new.cpu
            from unnest(cast(:keys as text[]), cast(:submits as bigint[]), cast(:cpu as text[])) as new (key, submit, cpu)
            where cluster = :cluster and old.key = new.key and old.submit = new.submit and finished_at is null
            """,
            cluster,
            logs.keySet())
        .bind(
            "cpu",
            logs.values().stream().map(Json.MAPPER::writeValueAsString).toArray(String[]::new))
        .then();
  }

  /** For each of these raw ids, the latest run that has samples. */
  Flux<Running> sampled(String cluster, Set<String> rawIds) {
    return database
        .sql(
            """
            select distinct on (raw_id) * from slurm_run
            where cluster = :cluster and cpu is not null and raw_id = any(cast(:ids as text[]))
            order by raw_id, submit desc
            """)
        .bind("cluster", cluster)
        .bind("ids", rawIds.toArray(String[]::new))
        .map(FollowedRuns::running)
        .all();
  }

  private static Running running(Readable row) {
    String cpu = row.get("cpu", String.class);
    String nodes = Cells.text(row, "node_list");
    return new Running(
        RunId.of(row),
        Cells.text(row, "raw_id"),
        nodes.isEmpty() ? List.of() : HostList.expand(nodes),
        cpu == null ? null : Json.MAPPER.readValue(cpu, CpuLog.class));
  }

  private Mono<Set<RunId>> ids(String cluster, String condition) {
    return database
        .sql("select key, submit from slurm_run where cluster = :cluster and " + condition)
        .bind("cluster", cluster)
        .map((Readable row) -> RunId.of(row))
        .all()
        .collect(Collectors.toSet());
  }

  private DatabaseClient.GenericExecuteSpec among(
      String sql, String cluster, Collection<RunId> runs) {
    return database
        .sql(sql)
        .bind("cluster", cluster)
        .bind("keys", runs.stream().map(RunId::key).toArray(String[]::new))
        .bind("submits", runs.stream().map(RunId::submit).toArray(Long[]::new));
  }
}
