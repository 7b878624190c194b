package org.jobverdict.cli.replicas;

import java.util.ArrayList;
import java.util.List;

/** Holds the callers of a stand-in on demand, so that a test sees who is at work at once. */
final class Gate {
  private final List<Long> waiting = new ArrayList<>();
  private boolean shut;

  synchronized void pass(long caller) throws InterruptedException {
    waiting.add(caller);
    while (shut) {
      wait();
    }
    waiting.remove(Long.valueOf(caller));
  }

  synchronized void shut() {
    shut = true;
  }

  synchronized void open() {
    shut = false;
    notifyAll();
  }

  synchronized List<Long> waiting() {
    return List.copyOf(waiting);
  }
}
