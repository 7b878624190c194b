package org.jobverdict.service.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.JobStore;
import org.jobverdict.service.sources.JobEventListener;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Keeps the hooks' messages, and stores the runs that they tell of. Repeats do no harm. */
@Component
final class JobEvents {
  private static final Duration AHEAD = Duration.ofHours(1);
  private static final String OF_JOB = " from job_event where cluster = :cluster and raw_id = :id";

  private final DatabaseClient database;
  private final Clusters clusters;
  private final JobStore jobs;
  private final ObjectProvider<JobEventListener> listeners;
  private final Clock clock;

  JobEvents(
      DatabaseClient database,
      Clusters clusters,
      JobStore jobs,
      ObjectProvider<JobEventListener> listeners,
      Clock clock) {
    this.database = database;
    this.clusters = clusters;
    this.jobs = jobs;
    this.listeners = listeners;
    this.clock = clock;
  }

  /** Completes after the commit; fails with a {@link BadRecordException} for a bad message. */
  Mono<Void> take(String cluster, byte[] message) {
    return Mono.fromSupplier(() -> read(message))
        .subscribeOn(Schedulers.parallel())
        .flatMap(
            event ->
                clusters
                    .createdAndLocked(cluster, locked -> store(locked, event))
                    .doOnSuccess(
                        done -> listeners.forEach(each -> each.heard(cluster, event.rawId()))));
  }

  private JobEvent read(byte[] message) {
    if (message.length > JobEvent.MAX_BYTES) {
      throw new BadRecordException("the message is longer than the limit of 256 KiB");
    }
    JobEvent event = JobEvent.parse(new String(message, UTF_8));
    if (event.at().isAfter(clock.instant().plus(AHEAD))) {
      throw new BadRecordException("TIME is over an hour ahead; check the sender's clock");
    }
    return event;
  }

  private Mono<Void> store(Cluster cluster, JobEvent event) {
    if (event.ending() && !event.ofController()) {
      // It knows no more than the node's prolog, and its count of restarts may be the next run's.
      return Mono.empty();
    }
    Mono<Void> insert =
        about(
                cluster,
                event,
                "insert into job_event values (:cluster, :id, :node, :ending, :at, :message)"
                    + " on conflict do nothing")
            .bind("node", event.node())
            .bind("ending", event.ending())
            .bind("at", event.at())
            .bind("message", event.message())
            .then();
    return insert
        .then(event.ofController() ? Mono.just(true) : lastOfItsNodes(cluster, event))
        .filter(due -> due)
        .flatMap(due -> events(cluster, event, ""))
        .map(
            all -> HookedRun.all(all).stream().map(run -> run.record(cluster.name(), all)).toList())
        .filter(records -> !records.isEmpty())
        .flatMap(records -> jobs.add(cluster, records));
  }

  /** A job on a thousand nodes is not judged a thousand times. */
  private Mono<Boolean> lastOfItsNodes(Cluster cluster, JobEvent event) {
    return events(cluster, event, " and node = ''")
        .map(HookedRun::all)
        .filter(runs -> !runs.isEmpty())
        .flatMap(
            runs ->
                about(cluster, event, "select count(*)" + OF_JOB + " and node > ''")
                    .mapValue(Long.class)
                    .one()
                    .map(nodes -> nodes >= runs.get(runs.size() - 1).nodeCount()));
  }

  private Mono<List<JobEvent>> events(Cluster cluster, JobEvent event, String condition) {
    return about(cluster, event, "select message" + OF_JOB + condition + " order by at")
        .mapValue(String.class)
        .all()
        .collectList()
        .publishOn(Schedulers.parallel())
        .map(messages -> messages.stream().map(JobEvent::parse).toList());
  }

  private DatabaseClient.GenericExecuteSpec about(Cluster cluster, JobEvent event, String sql) {
    return database.sql(sql).bind("cluster", cluster.name()).bind("id", event.rawId());
  }

  /** Drops the messages of a job a week after the last one if it has ended, or else a year. */
  Mono<Void> expire() {
    return database
        .sql(
            """
            delete from job_event where (cluster, raw_id) in (
              select cluster, raw_id from job_event group by cluster, raw_id
              having max(at) < cast(:now as timestamptz) - case
                when max(at) filter (where ending) >= max(at) filter (where node = '')
                then interval '7 days' else interval '1 year' end)
            """)
        .bind("now", clock.instant())
        .then();
  }
}
