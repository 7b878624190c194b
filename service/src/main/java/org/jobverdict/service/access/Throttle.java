package org.jobverdict.service.access;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;

/** Counts wrong guesses for each key, over a minute from the first. Thread-safe. */
public final class Throttle {
  private static final Duration WINDOW = Duration.ofMinutes(1);
  private static final int MAX_KEYS = 10_000;

  private record Guesses(Instant until, Set<String> hashes) {}

  private final int limit;
  private final Clock clock;
  private final String refusal;
  private final Map<String, Guesses> byKey = new LinkedHashMap<>();

  public Throttle(int limit, Clock clock, String refusal) {
    this.limit = limit;
    this.clock = clock;
    this.refusal = refusal;
  }

  /** Throws a 429 if the key has used up its guesses. */
  public synchronized void check(String key) {
    Guesses guesses = current(key);
    if (guesses != null && guesses.hashes().size() >= limit) {
      throw Refusal.busy(refusal, Duration.between(clock.instant(), guesses.until()));
    }
  }

  /** Counts a guess, even one that was made before. */
  public void wrong(String key) {
    wrong(key, UUID.randomUUID().toString());
  }

  /** A client that repeats one outdated secret learns nothing, so that counts once. */
  synchronized void wrong(String key, String guess) {
    check(key);
    if (current(key) == null && byKey.size() >= MAX_KEYS) {
      byKey.remove(byKey.keySet().iterator().next());
    }
    byKey
        .computeIfAbsent(key, k -> new Guesses(clock.instant().plus(WINDOW), new HashSet<>()))
        .hashes()
        .add(Secrets.sha256(guess));
  }

  private @Nullable Guesses current(String key) {
    Instant now = clock.instant();
    return byKey.computeIfPresent(
        key, (k, guesses) -> now.isBefore(guesses.until()) ? guesses : null);
  }
}
