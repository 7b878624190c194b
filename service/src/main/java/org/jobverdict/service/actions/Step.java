package org.jobverdict.service.actions;

/** What a policy does next about a run, and the episode from which it goes on. */
sealed interface Step {
  Episode episode();

  record Rest(Episode episode) implements Step {}

  record Refuse(Episode episode, Obstacle obstacle) implements Step {}

  record Recover(Episode episode) implements Step {}

  record Warn(Episode episode) implements Step {}

  /** All that the database knows allows it. Series, mail server and Slurm have the last word. */
  record Cancel(Episode episode) implements Step {}
}
