package org.jobverdict.cli;

/** How a command ended. Finding inefficient jobs is no failure. */
enum ExitStatus {
  DONE(0),
  SOME_FAILED(1),
  NOTHING_DONE(2);

  private final int code;

  ExitStatus(int code) {
    this.code = code;
  }

  static ExitStatus done(boolean someFailed) {
    return someFailed ? SOME_FAILED : DONE;
  }

  int code() {
    return code;
  }
}
