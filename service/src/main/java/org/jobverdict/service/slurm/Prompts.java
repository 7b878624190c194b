package org.jobverdict.service.slurm;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jobverdict.facts.live.Queued;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Reads the jobs of which a prolog or epilog has spoken, all of a second in one call. Nothing here
 * is stored, since the next poll finds them anyway.
 */
final class Prompts implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Prompts.class);
  private static final int MAX_WAITING = 10_000;

  /** Seconds after the event. Accounting may hear of a start five seconds late. */
  private static final List<Integer> ASKED_AFTER = List.of(1, 4, 10);

  private final Map<String, Integer> ages = new ConcurrentHashMap<>();
  private final Consumer<List<String>> fetch;
  private final Scheduler thread =
      Schedulers.newBoundedElastic(1, Integer.MAX_VALUE, "slurm-prompts", 60, true);

  Prompts(Consumer<List<String>> fetch) {
    this.fetch = fetch;
    thread.schedulePeriodically(this::tick, 1, 1, TimeUnit.SECONDS);
  }

  void add(String rawId) {
    if (Queued.isKey(rawId) && ages.size() < MAX_WAITING) {
      ages.put(rawId, 0);
    }
  }

  private void tick() {
    ages.replaceAll((id, age) -> age + 1);
    List<String> due =
        ages.keySet().stream()
            .filter(id -> ASKED_AFTER.contains(ages.getOrDefault(id, 0)))
            .toList();
    due.forEach(id -> ages.remove(id, ASKED_AFTER.get(ASKED_AFTER.size() - 1)));
    try {
      fetch.accept(due);
    } catch (RuntimeException e) {
      LOG.debug("Jobs {} are left to the next poll", due, e);
    }
  }

  @Override
  public void close() {
    thread.dispose();
  }
}
