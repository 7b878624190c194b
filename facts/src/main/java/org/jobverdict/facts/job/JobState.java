package org.jobverdict.facts.job;

/** Slurm's job states. Other schedulers map theirs to these. */
public enum JobState {
  PENDING("PD", Phase.WAITING),
  REQUEUE_FED("RF", Phase.WAITING),
  REQUEUE_HOLD("RH", Phase.WAITING),
  RESV_DEL_HOLD("RD", Phase.WAITING),
  EXPEDITING("EXPEDITING", Phase.WAITING),
  CONFIGURING("CF", Phase.RUNNING),
  RUNNING("R", Phase.RUNNING),
  SUSPENDED("S", Phase.RUNNING),
  STOPPED("ST", Phase.RUNNING),
  SIGNALING("SI", Phase.RUNNING),
  COMPLETING("CG", Phase.RUNNING),
  STAGE_OUT("SO", Phase.RUNNING),
  COMPLETED("CD", Phase.FINISHED),
  CANCELLED("CA", Phase.FINISHED),
  FAILED("F", Phase.FINISHED),
  TIMEOUT("TO", Phase.FINISHED),
  OUT_OF_MEMORY("OOM", Phase.FINISHED),
  NODE_FAIL("NF", Phase.FINISHED),
  BOOT_FAIL("BF", Phase.FINISHED),
  PREEMPTED("PR", Phase.FINISHED),
  DEADLINE("DL", Phase.FINISHED),
  // In accounting, these close one run; the job goes on under a new submit time.
  REQUEUED("RQ", Phase.FINISHED),
  RESIZING("RS", Phase.FINISHED),
  SPECIAL_EXIT("SE", Phase.FINISHED),
  REVOKED("RV", Phase.FINISHED);

  private enum Phase {
    WAITING,
    RUNNING,
    FINISHED
  }

  private final String code;
  private final Phase phase;

  JobState(String code, Phase phase) {
    this.code = code;
    this.phase = phase;
  }

  /** The short form that squeue prints. */
  public String code() {
    return code;
  }

  public boolean waiting() {
    return phase == Phase.WAITING;
  }

  public boolean running() {
    return phase == Phase.RUNNING;
  }

  public boolean finished() {
    return phase == Phase.FINISHED;
  }
}
