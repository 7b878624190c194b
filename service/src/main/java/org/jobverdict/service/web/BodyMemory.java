package org.jobverdict.service.web;

import org.springframework.stereotype.Component;

/** The memory for bodies that are read whole, and for what is made of them. Thread-safe. */
@Component
public final class BodyMemory {
  private final long budget = Runtime.getRuntime().maxMemory() / 3;
  private long inUse;

  /** One request's part. The noun names its body, and the advice says how to make that smaller. */
  final class Share {
    private final String noun;
    private final String advice;
    private long bytes;
    private boolean closed;

    Share(String noun, String advice) {
      this.noun = noun;
      this.advice = advice;
    }

    /** Throws a 413 if it can never have that much more, and a 429 if it may later. */
    void grow(long more) {
      synchronized (BodyMemory.this) {
        if (bytes + more > budget) {
          throw Refusal.tooLarge(
              "The %s needs more than the %d MiB of memory that there is for it; %s, or give the service a larger heap."
                  .formatted(noun, budget >> 20, advice));
        }
        if (closed || inUse + more > budget) {
          // At once, so that of several large requests the last one gets through.
          close();
          throw Refusal.busy("Other requests are taking the memory that this " + noun + " needs.");
        }
        bytes += more;
        inUse += more;
      }
    }

    void close() {
      synchronized (BodyMemory.this) {
        closed = true;
        inUse -= bytes;
        bytes = 0;
      }
    }
  }
}
