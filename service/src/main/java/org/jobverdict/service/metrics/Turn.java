package org.jobverdict.service.metrics;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jobverdict.service.series.SeriesSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;

/**
 * One source's part in a batch. After a few failures and no answer it is asked no more, so that a
 * source which is down costs the batch one timeout and not one for each job. Thread-safe.
 */
final class Turn {
  private static final Logger LOG = LoggerFactory.getLogger(Turn.class);
  private static final int FAILURES_OF_ONE_THAT_IS_DOWN = 3;

  private final SeriesSource source;
  private final boolean resting;
  private int answers;
  private int failures;
  private long longestFailureNanos;
  private long lastSecond;
  private @Nullable String fault;

  /** A resting source is not asked at all. */
  Turn(SeriesSource source, boolean resting) {
    this.source = source;
    this.resting = resting;
  }

  /** The names of the sources that failed. */
  static List<String> failed(List<Turn> turns) {
    return turns.stream().filter(Turn::hasFailed).map(turn -> turn.source.name()).toList();
  }

  SeriesSource source() {
    return source;
  }

  /** Empty if the source fails or is not asked. */
  <T> Mono<T> ask(Supplier<Mono<T>> question) {
    return Mono.defer(
        () -> {
          long began = System.nanoTime();
          return givenUp()
              ? Mono.empty()
              : Mono.defer(question)
                  .doOnNext(answer -> answered())
                  .doOnError(e -> faulted(e, System.nanoTime() - began))
                  .onErrorComplete();
        });
  }

  synchronized void saw(RunReader.Result result) {
    lastSecond = Math.max(lastSecond, result.reading().lastSecond());
    if (fault == null) {
      fault = result.nonsense();
    }
  }

  /** How long the source is to be left alone: the slower it fails, the longer. */
  synchronized Duration rest() {
    return answers > 0 ? Duration.ZERO : Duration.ofNanos(10 * longestFailureNanos);
  }

  synchronized Mono<Void> report(String cluster, Sources sources) {
    if (fault != null) {
      return sources.failed(cluster, source, fault);
    }
    return answers == 0
        ? Mono.empty()
        : sources.succeeded(
            cluster, source, lastSecond == 0 ? null : Instant.ofEpochSecond(lastSecond));
  }

  private synchronized boolean hasFailed() {
    return failures > 0;
  }

  private synchronized boolean givenUp() {
    return resting || (answers == 0 && failures >= FAILURES_OF_ONE_THAT_IS_DOWN);
  }

  private synchronized void answered() {
    answers++;
  }

  private synchronized void faulted(Throwable cause, long nanos) {
    failures++;
    LOG.debug("Reading from {} failed", source.name(), cause);
    fault = requireNonNullElse(cause.getMessage(), cause.toString());
    longestFailureNanos = Math.max(longestFailureNanos, nanos);
  }
}
