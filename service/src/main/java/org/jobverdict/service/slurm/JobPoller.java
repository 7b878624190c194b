package org.jobverdict.service.slurm;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.live.Queued;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.slurm.FollowedRuns.RunId;

/** Keeps one cluster's jobs current. Blocks; each kind of turn runs on one thread at a time. */
final class JobPoller {
  private final Link link;
  private final Placer placer;
  private final Positions positions;
  private final FollowedRuns followed;
  private final Intake intake;
  private final Clock clock;

  /** What the last poll stored. It only saves work: storing a record again changes nothing. */
  private volatile Set<JobRecord> stored = Set.of();

  private volatile Duration slice;

  JobPoller(Link link, Positions positions, FollowedRuns followed, Intake intake, Clock clock) {
    this.link = link;
    this.positions = positions;
    this.followed = followed;
    this.intake = intake;
    this.clock = clock;
    placer = new Placer(link, followed, intake, clock);
    slice = link.settings().slice();
  }

  /** Reads what has happened since the watermark. */
  void poll() {
    Set<JobRecord> seen = new LinkedHashSet<>();
    intake.attempt(link.cluster(), "slurm-jobs", true, () -> poll(seen));
    stored = seen;
    placer.place(seen);
  }

  private void poll(Set<JobRecord> seen) {
    String cluster = link.cluster();
    Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
    Positions.Position position = requireNonNull(positions.of(cluster, now).block());
    Set<RunId> missing = new HashSet<>(requireNonNull(followed.unfinished(cluster).block()));
    Consumer<List<JobRecord>> keep =
        runs -> {
          intake.follow(cluster, runs.stream().filter(run -> !stored.contains(run)).toList());
          seen.addAll(runs);
          runs.forEach(run -> missing.remove(RunId.of(run)));
        };
    Fetch fetch = new Fetch(link.client());
    Map<Boolean, List<JobRecord>> listed =
        fetch.listed(Positions.from(position, link.settings(), now), null).stream()
            .collect(Collectors.partitioningBy(this::needsSteps));
    keep.accept(listed.getOrDefault(false, List.of()));
    fetch.whole(keys(listed.getOrDefault(true, List.of())), keep);
    // A job that was held, or whose end reached accounting late, is in no list by time.
    fetch.whole(missing.stream().map(RunId::key).toList(), keep);
    intake.locked(cluster, followed.forget(cluster, missing));
    positions.advance(cluster, position, link.settings(), now).block();
    fetch.finish();
  }

  /** Where CPU time is sampled, that brings the steps of running jobs. */
  private boolean needsSteps(JobRecord run) {
    return !run.neverStarted() && !(run.unfinished() && link.settings().samplesCpu());
  }

  /** Reads one slice of history or of downtime, if any is owed. */
  void readSlice() {
    Positions.Gap gap =
        positions
            .nextGap(link.cluster(), clock.instant())
            .onErrorComplete(Outages::isOutage)
            .block();
    if (gap != null) {
      intake.attempt(link.cluster(), "slurm-history", false, () -> read(gap));
    }
  }

  /** A job is read with the slice in which it ended. A failure halves the slices that follow. */
  private void read(Positions.Gap gap) {
    Duration length = slice;
    slice = ObjectUtils.max(length.dividedBy(2), SlurmSettings.SHORTEST_SLICE);
    Instant from = ObjectUtils.max(gap.since(), gap.until().minus(length));
    Fetch fetch = new Fetch(link.client());
    List<JobRecord> ended =
        fetch.listed(from, gap.until()).stream()
            .filter(run -> run.end() != null && !run.end().isAfter(gap.until()))
            .toList();
    intake.store(link.cluster(), ended.stream().filter(JobRecord::neverStarted).toList());
    fetch.whole(
        keys(ended.stream().filter(run -> !run.neverStarted()).toList()),
        runs -> intake.store(link.cluster(), runs));
    positions.shorten(gap, from).block();
    slice = ObjectUtils.min(length.multipliedBy(2), link.settings().slice());
    fetch.finish();
  }

  /** Finds the jobs that were cancelled while held, which accounting gives only by their id. */
  void sweepQueue() {
    intake.attempt(
        link.cluster(),
        "slurm-queue",
        false,
        () -> {
          Set<String> keys =
              link.client().queue().stream()
                  .filter(Queued::ended)
                  .map(Queued::key)
                  .collect(Collectors.toCollection(HashSet::new));
          requireNonNull(followed.finished(link.cluster()).block())
              .forEach(run -> keys.remove(run.key()));
          fetchNow(keys).finish();
        });
  }

  /** Reads these jobs out of turn. */
  Fetch fetchNow(Collection<String> keys) {
    List<JobRecord> fetched = new ArrayList<>();
    Fetch fetch = new Fetch(link.client());
    fetch.whole(
        keys,
        runs -> {
          intake.follow(link.cluster(), runs);
          fetched.addAll(runs);
        });
    placer.place(fetched);
    return fetch;
  }

  private static List<String> keys(List<JobRecord> runs) {
    return runs.stream().map(run -> Queued.keyOf(run.id())).toList();
  }
}
