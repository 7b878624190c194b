package org.jobverdict.service.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.jobverdict.service.fuzz.Judged;

/** The fuzz target for the messages of prologs and epilogs, with a line of dashes between them. */
public final class HookTarget {
  private HookTarget() {}

  public static boolean accepts(byte[] input) throws Exception {
    List<JobEvent> events = new ArrayList<>();
    for (String message : new String(input, UTF_8).split("\n---\n", -1)) {
      events.add(JobEvent.parse(message));
    }
    List<HookedRun> runs = HookedRun.all(events);
    try {
      Judged.check(runs.stream().map(run -> run.record("c", events)).toList());
    } catch (IllegalArgumentException e) {
      throw new AssertionError("a message was taken, and then its run refused", e);
    }
    return !runs.isEmpty();
  }
}
