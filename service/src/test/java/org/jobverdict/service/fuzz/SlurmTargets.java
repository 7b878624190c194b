package org.jobverdict.service.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.live.ControllerJob;
import org.jobverdict.facts.live.CoreNumbering;
import org.jobverdict.facts.live.LiveStep;
import org.jobverdict.facts.live.NodeSize;
import org.jobverdict.facts.live.Placement;
import org.jobverdict.facts.live.Queued;
import org.jobverdict.facts.live.RestAnswers;
import org.jobverdict.facts.live.ScontrolJobs;
import org.jobverdict.facts.live.SlurmConfig;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.node.read.NodeReader;
import org.jobverdict.facts.series.Topology;
import org.jobverdict.facts.text.BadRecordException;

/** The readers of what Slurm says about nodes and running jobs. */
final class SlurmTargets {
  private static final Set<String> WANTED = Set.of("7");

  /** Each input goes to all of them. */
  private static final List<Target> COMMANDS =
      List.of(
          input -> !Queued.read(text(input)).isEmpty(),
          input -> !ControllerJob.read(text(input)).isEmpty(),
          input -> !LiveStep.read(text(input)).isEmpty(),
          input -> !new SlurmConfig(text(input)).slurmUser().isEmpty(),
          input -> place(ScontrolJobs.read(text(input), WANTED, NodeSize.read(text(input)))));

  private static final List<Target> REST =
      List.of(
          input -> !RestAnswers.errors(input).isEmpty(),
          input -> !RestAnswers.queue(input).isEmpty(),
          input -> !RestAnswers.controlled(input).isEmpty(),
          input -> !RestAnswers.refusals(input).isEmpty(),
          input -> !RestAnswers.adminLevel(input).isEmpty(),
          input -> place(RestAnswers.placements(input, WANTED, RestAnswers.sizes(input))));

  private SlurmTargets() {}

  static boolean nodes(byte[] input) throws Exception {
    Snapshot snapshot = NodeReader.read(input, JobTargets.ZONE);
    snapshot.nodes().forEach(node -> assertThat(node.node()).isNotEmpty().hasSizeLessThan(256));
    return !snapshot.events().isEmpty() || !snapshot.nodes().isEmpty();
  }

  static boolean topology(byte[] input) {
    return Topology.parse(text(input)).spread(List.of("n1", "n3")) >= 1;
  }

  static boolean commands(byte[] input) throws Exception {
    return any(COMMANDS, input);
  }

  static boolean rest(byte[] input) throws Exception {
    return any(REST, input);
  }

  private static boolean any(List<Target> readers, byte[] input) throws Exception {
    boolean accepted = false;
    for (Target reader : readers) {
      accepted |= Target.refusingBy(BadRecordException.class, reader).accepts(input);
    }
    return accepted;
  }

  private static boolean place(Map<String, Placement> placements) throws Exception {
    JobRecord.Builder job = JobRecord.builder("c", "7");
    job.state = JobState.RUNNING;
    job.start = Instant.ofEpochSecond(1_800_000_000);
    job.elapsedSeconds = 3600L;
    job.cores = 8;
    for (Placement placement : placements.values()) {
      for (CoreNumbering numbering : CoreNumbering.values()) {
        Judged.check(List.of(placement.addTo(job.build(), numbering)));
      }
    }
    return !placements.isEmpty();
  }

  private static String text(byte[] input) {
    return new String(input, UTF_8);
  }
}
