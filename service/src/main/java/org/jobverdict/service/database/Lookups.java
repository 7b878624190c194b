package org.jobverdict.service.database;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * Lets lookups by key share queries, since a query costs far more than a key. One query runs at a
 * time, and the keys that arrive meanwhile make up the next. Nothing is cached: each answer comes
 * from a query that began after the question, outside any transaction of the caller's.
 */
public final class Lookups<K, V> {
  /** One connection that hangs must not hold up every later question for long. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Function<Set<K>, Mono<Map<K, V>>> query;
  private List<Question<K, V>> waiting = new ArrayList<>();
  private boolean running;

  private record Question<K, V>(K key, MonoSink<V> answer) {}

  /** The query leaves out the keys that it does not find. */
  public Lookups(DatabaseWatch watch, Function<Set<K>, Mono<Map<K, V>>> query) {
    this(keys -> watch.guard(query.apply(keys)));
  }

  Lookups(Function<Set<K>, Mono<Map<K, V>>> query) {
    this.query = query;
  }

  public Mono<V> find(K key) {
    return Mono.create(
        answer -> {
          if (enqueue(new Question<>(key, answer))) {
            askNext();
          }
        });
  }

  /** Gives whether the caller must start a query. */
  private synchronized boolean enqueue(Question<K, V> question) {
    waiting.add(question);
    boolean idle = !running;
    running = true;
    return idle;
  }

  private synchronized List<Question<K, V>> takeAll() {
    List<Question<K, V>> taken = waiting;
    waiting = new ArrayList<>();
    running = !taken.isEmpty();
    return taken;
  }

  private void askNext() {
    List<Question<K, V>> asked = takeAll();
    if (asked.isEmpty()) {
      return;
    }
    Mono.defer(() -> query.apply(asked.stream().map(Question::key).collect(Collectors.toSet())))
        .timeout(PATIENCE, Mono.error(Outages::away))
        .defaultIfEmpty(Map.of())
        .subscribe(
            found -> {
              askNext();
              asked.forEach(question -> question.answer().success(found.get(question.key())));
            },
            failure -> {
              asked.forEach(question -> question.answer().error(failure));
              askNext();
            });
  }
}
