package org.jobverdict.service.slurm;

import org.jobverdict.service.remote.SourceFault;
import reactor.core.publisher.Mono;

/** Ends single runs. Thread-safe, and blocks no caller. */
public interface Canceller {
  /** What became of a run. */
  enum Status {
    /** It is running, with the same user, submit time and start. Nothing else may be cancelled. */
    SAME_RUN,
    /** This very run was cancelled, by whomever; it may still be completing. */
    CANCELLED,
    /** It is over for another reason. */
    ENDED,
    /** The id now stands for another run, or for one that cannot be cancelled as it is. */
    OTHER_RUN,
    /** Slurm gave no usable answer, or the cluster has none configured. */
    UNREACHABLE
  }

  /** Slurm's answer, with a sentence for people that says why. */
  record Check(Status status, String detail) {}

  /** Asks the controller now. Never fails. */
  Mono<Check> check(RunIdentity run);

  /**
   * Sends one request, or fails with a {@link SourceFault}. Neither outcome proves anything, since
   * Slurm reports success when it did nothing and an answer can be lost: {@link #check} afterwards.
   */
  Mono<Void> cancel(RunIdentity run);
}
