package org.jobverdict.service.slurm;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jobverdict.facts.live.Accounting;
import org.jobverdict.facts.live.NodeSize;
import org.jobverdict.facts.live.Placement;
import org.jobverdict.facts.live.Queued;
import org.jobverdict.service.remote.SourceFault;
import org.jspecify.annotations.Nullable;

/**
 * One cluster's Slurm. Every call blocks, within a time and a size, and fails with a {@link
 * SourceFault} that says what to fix. Thread-safe.
 */
interface SlurmClient extends AutoCloseable {
  /**
   * The runs that waited or ran in a period, without their steps: asked by time, Slurm would leave
   * out the steps that ended earlier, and their CPU time with them.
   *
   * @param to null for Slurm's own present
   */
  Accounting listed(Instant from, @Nullable Instant to);

  /**
   * Every run of some hundreds of jobs at most, with all steps. The keys are as in {@link Queued}.
   */
  Accounting jobs(Collection<String> keys);

  /** The jobs that the controller holds. */
  List<Queued> queue();

  /** The states of all nodes, as a snapshot's text with times in UTC. */
  byte[] nodes();

  Map<String, NodeSize> sizes();

  /** By raw id; a job that the controller has forgotten is left out. */
  Map<String, Placement> placements(Set<String> rawIds, Map<String, NodeSize> sizes);

  /** Null if Slurm does not give it. */
  @Nullable String script(String rawId);

  @Override
  void close();
}
