package org.jobverdict.service.slurm;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.live.Accounting;
import org.jobverdict.facts.live.CpuLog;
import org.jobverdict.facts.live.CpuSample;
import org.jobverdict.facts.live.LiveStep;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.series.SeriesListener;
import org.jobverdict.service.slurm.FollowedRuns.RunId;
import org.jobverdict.service.slurm.FollowedRuns.Running;
import org.springframework.beans.factory.ObjectProvider;

/** Takes the CPU time of one cluster's running jobs from sstat. Blocks. */
final class CpuSampler {
  /** sstat asks their nodes one job after another, and all get the same time. */
  private static final int JOBS_IN_A_CALL = 25;

  /** A dead node fails its own jobs' call; so many in a row mean that Slurm itself is away. */
  private static final int FAILURES_IN_A_ROW = 3;

  private final String cluster;
  private final CommandClient client;
  private final FollowedRuns followed;
  private final Intake intake;
  private final ObjectProvider<SeriesListener> listeners;
  private final Clock clock;

  CpuSampler(
      String cluster,
      CommandClient client,
      FollowedRuns followed,
      Intake intake,
      ObjectProvider<SeriesListener> listeners,
      Clock clock) {
    this.cluster = cluster;
    this.client = client;
    this.followed = followed;
    this.intake = intake;
    this.listeners = listeners;
    this.clock = clock;
  }

  void sampleAll() {
    intake.attempt(cluster, "slurm-cpu", true, this::turn);
  }

  private void turn() {
    Instant began = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    List<Running> due = due(began);
    boolean complete = !due.isEmpty() && client.config().measuresByCgroup();
    SourceFault fault = null;
    for (int failures = 0; !due.isEmpty() && failures < FAILURES_IN_A_ROW; due = due(began)) {
      intake.locked(cluster, followed.markSampled(cluster, due.stream().map(Running::id).toList()));
      try {
        sample(due, complete);
        failures = 0;
      } catch (SourceFault e) {
        fault = e;
        failures++;
      }
    }
    if (fault != null) {
      throw fault;
    }
  }

  private List<Running> due(Instant before) {
    return requireNonNull(followed.dueForSample(cluster, before, JOBS_IN_A_CALL).block());
  }

  /** Accounting is asked second, so that it has the steps which sstat no longer saw. */
  private void sample(List<Running> due, boolean complete) {
    long asked = System.nanoTime();
    Map<String, List<LiveStep>> live = client.liveSteps(due.stream().map(Running::rawId).toList());
    long answered = System.nanoTime();
    Accounting recorded = client.jobs(due.stream().map(run -> run.id().key()).toList());
    long secondsAgo =
        TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - answered + (answered - asked) / 2);
    Map<RunId, Running> byId = due.stream().collect(Collectors.toMap(Running::id, run -> run));
    Map<RunId, CpuLog> logs = new LinkedHashMap<>();
    Set<String> nodes = new HashSet<>();
    List<JobRecord> runs = new ArrayList<>();
    for (Accounting.Run run : recorded.runs()) {
      Running before = byId.get(RunId.of(run.job()));
      if (before == null) {
        continue;
      }
      runs.add(run.job());
      CpuSample sample =
          CpuSample.of(run, live.getOrDefault(before.rawId(), List.of()), secondsAgo);
      Integer cores = run.job().cores();
      if (sample != null && cores != null) {
        long start = requireNonNull(run.job().start()).getEpochSecond();
        logs.put(
            before.id(),
            before.cpu() == null
                ? CpuLog.first(start, sample, cores, complete)
                : before.cpu().add(sample, complete));
        nodes.addAll(before.nodes());
      }
    }
    intake.locked(cluster, followed.saveCpu(cluster, logs));
    intake.follow(cluster, runs);
    if (!nodes.isEmpty()) {
      Instant now = clock.instant();
      listeners.forEach(
          listener ->
              listener.arrived(cluster, nodes, now.minusSeconds(secondsAgo + 1), now).block());
    }
  }
}
