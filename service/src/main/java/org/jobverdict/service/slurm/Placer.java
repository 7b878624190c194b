package org.jobverdict.service.slurm;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.live.NodeSize;
import org.jobverdict.facts.live.Placement;
import org.jobverdict.service.slurm.FollowedRuns.RunId;

/** Asks the controller, once for each run, what accounting forgets: cores, GPUs and script. */
final class Placer {
  /** Slurm's default MinJobAge, after which the controller has forgotten a job. */
  private static final Duration REMEMBERED = Duration.ofMinutes(5);

  private final Link link;
  private final FollowedRuns followed;
  private final Intake intake;
  private final Clock clock;
  private Map<String, NodeSize> sizes = Map.of();
  private Instant sizesExpire = Instant.MIN;

  Placer(Link link, FollowedRuns followed, Intake intake, Clock clock) {
    this.link = link;
    this.followed = followed;
    this.intake = intake;
    this.clock = clock;
  }

  /** Of runs that are being followed. Never fails; what is left over is asked again. */
  void place(Collection<JobRecord> runs) {
    Instant forgotten = clock.instant().minus(REMEMBERED);
    Map<RunId, JobRecord> wanted = new LinkedHashMap<>();
    for (JobRecord run : runs) {
      if (!run.neverStarted()
          && run.rawId() != null
          && (run.end() == null || run.end().isAfter(forgotten))) {
        wanted.put(RunId.of(run), run);
      }
    }
    if (!wanted.isEmpty()) {
      intake.attempt(link.cluster(), "slurm-cores", false, () -> placeNew(wanted));
    }
  }

  private void placeNew(Map<RunId, JobRecord> wanted) {
    wanted
        .keySet()
        .removeAll(requireNonNull(followed.placed(link.cluster(), wanted.keySet()).block()));
    if (wanted.isEmpty()) {
      return;
    }
    Set<String> rawIds = wanted.values().stream().map(JobRecord::rawId).collect(Collectors.toSet());
    Map<String, Placement> placements = link.client().placements(rawIds, sizes());
    Map<RunId, JobRecord> placed = new LinkedHashMap<>();
    wanted.forEach(
        (id, run) -> {
          Placement placement = placements.get(run.rawId());
          if (placement != null && placement.describes(run)) {
            placed.put(id, placement.addTo(run, link.settings().coreNumbering()));
          }
        });
    intake.store(link.cluster(), List.copyOf(placed.values()));
    if (link.settings().scripts()) {
      placed.values().removeIf(run -> run.launchMode() != LaunchMode.BATCH);
      addScripts(placed.values());
      wanted.keySet().removeAll(placed.keySet());
    }
    intake.locked(link.cluster(), followed.markPlaced(link.cluster(), wanted.keySet()));
  }

  /** A script takes a call of its own, so a turn stops after a while and leaves the rest there. */
  private void addScripts(Collection<JobRecord> runs) {
    long deadline = System.nanoTime() + link.settings().interval().toNanos() / 2;
    List<JobRecord> scripted = new ArrayList<>();
    for (Iterator<JobRecord> rest = runs.iterator(); rest.hasNext(); ) {
      JobRecord.Builder run = rest.next().toBuilder();
      run.script = link.client().script(requireNonNull(run.rawId));
      if (run.script != null) {
        scripted.add(run.build());
      }
      rest.remove();
      if (System.nanoTime() - deadline > 0) {
        break;
      }
    }
    intake.store(link.cluster(), scripted);
  }

  private synchronized Map<String, NodeSize> sizes() {
    if (clock.instant().isAfter(sizesExpire)) {
      sizes = link.client().sizes();
      sizesExpire = clock.instant().plus(link.settings().nodeInterval());
    }
    return sizes;
  }
}
