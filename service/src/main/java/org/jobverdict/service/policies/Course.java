package org.jobverdict.service.policies;

import java.time.Duration;

/**
 * The steps that a policy would have taken about a run that has ended, given what each look at it
 * shows. Times are seconds since its start. Not thread-safe.
 */
final class Course {
  private static final long NEVER = Long.MAX_VALUE;

  private final Policy policy;
  private final long runSeconds;
  private final long stride;
  private final long pause;

  private long next;
  private long due;
  private int standing;
  private int warnings;
  private long cancelledAt = NEVER;
  private boolean resumed;

  /** What a window shows. */
  enum Sight {
    PROBLEM,
    NO_PROBLEM,
    /** Too little was measured, or something holds the policy back. */
    DOUBT
  }

  private Course(Policy policy, long runSeconds, long round, long stride) {
    this.policy = policy;
    this.runSeconds = runSeconds;
    this.stride = stride;
    pause = (policy.grace().toSeconds() + round - 1) / round * round;
    lookAt(Math.max(policy.minimumRunTime().toSeconds(), policy.window().toSeconds()));
  }

  /**
   * Its windows adjoin, where those of the watch slide a round at a time: they see all of the run
   * at a fraction of the cost, and find a problem up to a window later.
   *
   * @param round the time between two rounds of the watch
   */
  static Course of(Policy policy, long runSeconds, Duration round) {
    long seconds = Math.max(1, round.toSeconds());
    return new Course(policy, runSeconds, seconds, Math.max(seconds, policy.window().toSeconds()));
  }

  /** The whole course of a run that shows the problem all the time. */
  static Course steady(Policy policy, long runSeconds, Duration round) {
    Course course = new Course(policy, runSeconds, Math.max(1, round.toSeconds()), runSeconds);
    while (!course.over()) {
      course.see(Sight.PROBLEM);
    }
    return course;
  }

  boolean over() {
    return next == NEVER;
  }

  /** Where the window ends that {@link #see} must be told of. */
  long next() {
    return next;
  }

  /** No course has more looks: a stride may be cut short once for each pause within it. */
  long mostLooks() {
    return runSeconds / stride + runSeconds / pause + 2;
  }

  void see(Sight sight) {
    if (cancelled()) {
      // The run went on in fact, so its rest tells whether cancelling would have destroyed work.
      resumed = sight == Sight.NO_PROBLEM;
      next = resumed || next == runSeconds ? NEVER : Math.min(next + stride, runSeconds);
    } else if (sight != Sight.PROBLEM) {
      standing = 0;
      lookAt(next + stride);
    } else if (standing > 0 && next < due) {
      lookAt(Math.min(next + stride, due));
    } else if (standing < policy.warnings()) {
      standing++;
      warnings++;
      due = next + pause;
      lookAt(
          standing == policy.warnings() && !policy.cancel() ? NEVER : Math.min(next + stride, due));
    } else {
      cancelledAt = next;
      next = Math.min(next + stride, runSeconds);
    }
  }

  private void lookAt(long second) {
    next = second < runSeconds ? second : NEVER;
  }

  int warnings() {
    return warnings;
  }

  boolean cancelled() {
    return cancelledAt != NEVER;
  }

  /** Whether the problem went away after the cancellation. */
  boolean resumed() {
    return resumed;
  }

  /** How long the run went on after the cancellation; 0 without one. */
  long secondsCut() {
    return cancelled() ? runSeconds - cancelledAt : 0;
  }
}
