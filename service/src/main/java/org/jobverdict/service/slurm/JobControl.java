package org.jobverdict.service.slurm;

import java.util.List;
import org.jobverdict.facts.live.ControllerJob;
import org.jobverdict.service.remote.SourceFault;
import org.jspecify.annotations.Nullable;

/** The calls that cancelling needs, on the same terms as the others. */
interface JobControl extends SlurmClient {
  /** What the controller has under a number: nothing, a job, or all tasks or parts of one. */
  List<ControllerJob> controlled(String number);

  /** Why this way to Slurm cannot cancel the job by itself; null if it can. */
  default @Nullable String obstacle(ControllerJob job) {
    return null;
  }

  /** Only for a job without an obstacle that is not heterogeneous. */
  void cancel(ControllerJob job);

  /** A sentence on whether Slurm would let other users' jobs be cancelled. Changes nothing. */
  String rightToCancel();

  /** No fault, since a site that only reads needs none of this. */
  static String unknownRight(SourceFault cause) {
    return "Whether jobs could be cancelled is not known: " + cause.getMessage();
  }

  /** The sentence for an account with this AdminLevel. */
  static String rightOf(String user, String level) {
    return level.matches("Operator|Administrator")
        ? user + " may cancel any job"
        : user
            + " is no Slurm operator, and may cancel only its own jobs and those of accounts that"
            + " it coordinates; before arming a policy that cancels, make it one with sacctmgr";
  }
}
