package org.jobverdict.service.slurm;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.jobs.JobStore;
import org.jobverdict.service.nodes.Delivery;
import org.jobverdict.service.nodes.NodeStore;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.sources.SourceStatuses;
import org.jobverdict.service.web.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Where the answers of Slurm, and word of its failures, are put. Blocks. */
@Component
class Intake {
  private static final Logger LOG = LoggerFactory.getLogger(Intake.class);
  private static final int BATCH = 500;

  private final Clusters clusters;
  private final JobStore jobs;
  private final NodeStore nodes;
  private final FollowedRuns followed;
  private final SourceStatuses statuses;
  private final Clock clock;

  Intake(
      Clusters clusters,
      JobStore jobs,
      NodeStore nodes,
      FollowedRuns followed,
      SourceStatuses statuses,
      Clock clock) {
    this.clusters = clusters;
    this.jobs = jobs;
    this.nodes = nodes;
    this.followed = followed;
    this.statuses = statuses;
    this.clock = clock;
  }

  /** Stores runs, and follows them from now on. */
  void follow(String cluster, List<JobRecord> runs) {
    store(cluster, runs, batch -> followed.note(cluster, batch));
  }

  void store(String cluster, List<JobRecord> runs) {
    store(cluster, runs, batch -> Mono.empty());
  }

  private void store(
      String cluster, List<JobRecord> runs, Function<List<JobRecord>, Mono<Void>> first) {
    Flux.fromIterable(runs)
        .buffer(BATCH)
        .concatMap(
            batch ->
                clusters.createdAndLocked(
                    cluster, locked -> first.apply(batch).then(jobs.add(locked, batch))))
        .blockLast();
  }

  /**
   * The rows of slurm_run are changed under the cluster's lock, so that writers cannot deadlock.
   */
  void locked(String cluster, Mono<Void> change) {
    clusters.find(cluster).flatMap(known -> clusters.locked(cluster, locked -> change)).block();
  }

  void snapshot(String cluster, SlurmClient client) {
    Delivery delivery = delivery(cluster, client.nodes(), clock.instant());
    clusters.createdAndLocked(cluster, locked -> nodes.add(locked, delivery)).block();
  }

  static Delivery delivery(String cluster, byte[] text, Instant now) {
    try {
      return Delivery.read(text, ZoneOffset.UTC, now, null, now, needed -> {});
    } catch (Refusal e) {
      throw new SourceFault(
          "Slurm's list of nodes makes no sense "
              + SourceFault.quote(String.valueOf(e.getMessage())),
          "check that " + SlurmSettings.section(cluster) + " leads to Slurm");
    }
  }

  /**
   * Does some work, and notes in the status of the source how it went. Never fails.
   *
   * @param steady whether the source is expected to go on answering
   */
  void attempt(String cluster, String source, boolean steady, Runnable work) {
    Instant began = clock.instant();
    Mono<Void> status;
    try {
      work.run();
      status = statuses.succeeded(cluster, source, steady ? began : null);
    } catch (RuntimeException e) {
      // Neither a shutdown nor our own database's absence is the fault of Slurm.
      if (Thread.currentThread().isInterrupted() || Outages.isOutage(e)) {
        return;
      }
      if (!(e instanceof SourceFault)) {
        LOG.error("The source {} of {} could not be stored", source, cluster, e);
      }
      String sentence =
          e instanceof SourceFault
              ? e.getMessage()
              : "Its answer could not be stored; see the service's log.";
      status = statuses.failed(cluster, source, String.valueOf(sentence));
    }
    status.block();
  }
}
