package org.jobverdict.service.remote;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jobverdict.facts.series.Series;
import org.jobverdict.service.series.SeriesQuery;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Cuts a query into batches of nodes, and each batch into slices of time, so that neither an answer
 * nor the memory in use grows with the size or the length of a job.
 */
public final class Batches {
  private static final int MAX_NODES = 50;
  private static final int MAX_POINTS = 3000;
  private static final long VALUES_IN_AN_ANSWER = 400_000;

  // A large node, sampled often. Where it is worse, a slice that proves too large is halved.
  private static final int SERIES_OF_A_NODE = 700;
  private static final int SAMPLE_SECONDS = 15;
  private static final int SHORTEST_SLICE_SECONDS = 30;

  private static final long LONG_SECONDS = 6 * 3600;
  private static final int FINEST_THINNING_SECONDS = 60;
  private static final int COARSEST_THINNING_SECONDS = 300;

  /** Reads one batch. Its slices come one after the other, in order of time. */
  public interface Reader {
    /**
     * From one second up to but not including another. A slice may be asked for again in halves.
     */
    Mono<Void> read(long from, long until);

    Flux<Series> series();
  }

  private Batches() {}

  /** In seconds: the step asked for, unless that would make too many points. */
  static int step(SeriesQuery query) {
    long step = Math.max(query.step().toSeconds(), seconds(query) / MAX_POINTS + 1);
    return (int) Math.min(step, Duration.ofDays(366).toSeconds());
  }

  /**
   * The series of single CPUs are nine in ten. For a long period the server is asked for one
   * reading of them in this many seconds; 0 means every reading.
   */
  public static int thinning(SeriesQuery query) {
    return seconds(query) <= LONG_SECONDS
        ? 0
        : Math.max(FINEST_THINNING_SECONDS, Math.min(COARSEST_THINNING_SECONDS, step(query)));
  }

  static Flux<Series> read(
      SeriesQuery query, int concurrency, Function<List<String>, Reader> readers) {
    if (query.to().isBefore(query.from())) {
      return Flux.empty();
    }
    // Fewer nodes rather than more slices, since a batch gives nothing before its last slice.
    long nodes = Math.max(1, Math.min(MAX_NODES, nodeSeconds(query) / (seconds(query) + 1)));
    return Flux.fromStream(() -> query.nodes().stream().sorted())
        .buffer((int) nodes)
        .flatMap(batch -> slices(query, readers.apply(batch)), concurrency);
  }

  /** How much fits in one answer. */
  private static long nodeSeconds(SeriesQuery query) {
    int spacing = thinning(query) == 0 ? SAMPLE_SECONDS : FINEST_THINNING_SECONDS;
    return VALUES_IN_AN_ANSWER * spacing / SERIES_OF_A_NODE;
  }

  private static Flux<Series> slices(SeriesQuery query, Reader reader) {
    long length = nodeSeconds(query);
    long from = query.from().getEpochSecond();
    long until = query.to().getEpochSecond() + 1;
    return Flux.range(0, (int) ((until - from + length - 1) / length))
        .map(slice -> from + slice * length)
        .concatMap(start -> slice(reader, start, Math.min(until, start + length)))
        .thenMany(Flux.defer(reader::series));
  }

  private static Mono<Void> slice(Reader reader, long from, long until) {
    long middle = (from + until) / 2;
    return Mono.defer(() -> reader.read(from, until))
        .onErrorResume(
            error ->
                error instanceof SourceFault fault
                    && fault.isTooMuch()
                    && until - from > SHORTEST_SLICE_SECONDS,
            error -> slice(reader, from, middle).then(slice(reader, middle, until)));
  }

  private static long seconds(SeriesQuery query) {
    return Duration.between(query.from(), query.to()).toSeconds();
  }
}
