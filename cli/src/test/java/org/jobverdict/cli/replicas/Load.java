package org.jobverdict.cli.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.cli.replicas.Replica.json;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Well-behaved clients. On each replica one imports and one follows the verdicts, while another
 * publishes rules and has a month judged again. They repeat what was refused or broke off.
 */
final class Load implements AutoCloseable {
  private static final int BATCH = 25;
  private static final long PAUSE_MILLIS = 350;
  private static final Set<Integer> TRY_AGAIN = Set.of(408, 429, 503);

  final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
  final AtomicInteger evaluations = new AtomicInteger();

  private final Site site;
  private final AtomicInteger nextId = new AtomicInteger(1);
  private final Map<Replica, AtomicInteger> imports = new ConcurrentHashMap<>();
  private final Map<Replica, Set<Integer>> streamed = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> writers = new CopyOnWriteArrayList<>();
  private final List<Future<?>> followers = new CopyOnWriteArrayList<>();
  private volatile boolean writing = true;

  Load(Site site) {
    this.site = site;
    for (Replica replica : site.replicas) {
      imports.put(replica, new AtomicInteger());
      streamed.put(replica, ConcurrentHashMap.newKeySet());
      writers.add(threads.submit(() -> keepImporting(replica)));
      followers.add(threads.submit(() -> follow(replica)));
    }
    writers.add(threads.submit(this::keepEvaluating));
  }

  /** The first of so many ids that nobody else sends. */
  int reserve(int count) {
    return nextId.getAndAdd(count);
  }

  void store(Replica replica, int count) throws Exception {
    int first = reserve(count);
    JsonNode answer = persistently(() -> replica.post(Jobs.IMPORTS, Jobs.file(first, count)));
    assertThat(answer.get("stored").asInt()).isEqualTo(count);
    IntStream.range(first, first + count).forEach(acknowledged::add);
  }

  private Void keepImporting(Replica replica) throws Exception {
    while (writing) {
      store(replica, BATCH);
      imports.get(replica).incrementAndGet();
      Thread.sleep(PAUSE_MILLIS);
    }
    return null;
  }

  /** Waits for an import that was both begun and acknowledged after this call. */
  void awaitImport(Replica replica) {
    int before = imports.get(replica).get();
    Site.soon("an import by process " + replica.pid())
        .failFast(this::rethrow)
        .until(() -> imports.get(replica).get() > before + 1);
  }

  private Void keepEvaluating() throws Exception {
    awaitImport(site.replicas.get(0));
    for (int round = 0; writing; round++) {
      boolean lenient = round % 2 == 1;
      YearMonth month = Jobs.month(round);
      String publish =
          "/rule-sets/%s/publish?evaluate=true&cluster=sent&from=%s&to=%2$s"
              .formatted(lenient ? site.lenientRules : site.strictRules, month);
      String evaluation =
          "/evaluations/"
              + persistently(() -> either().post(publish, "")).at("/evaluation/id").asString();
      String state;
      do {
        Thread.sleep(1000);
        state = persistently(() -> either().get(evaluation)).get("state").asString();
      } while (state.equals("running"));
      assertThat(state).as(evaluation).isEqualTo("done");
      assertThat(outcomesOfTheFavourite(month))
          .as("after " + evaluation)
          .isSubsetOf(lenient ? "excused" : "inefficient");
      evaluations.incrementAndGet();
    }
    return null;
  }

  private Replica either() {
    return site.replicas.get(ThreadLocalRandom.current().nextInt(2));
  }

  private List<String> outcomesOfTheFavourite(YearMonth month) {
    String select =
        "select distinct outcome from job where cluster = 'sent' and user_name = '%s' and month = '%s'";
    return Site.soon("the database")
        .ignoreExceptionsInstanceOf(SQLException.class)
        .until(
            () -> site.postgres.sql(select.formatted(Jobs.FAVOURITE, month.atDay(1))),
            outcomes -> true);
  }

  private Void follow(Replica replica) throws Exception {
    AtomicReference<String> lastSeen = new AtomicReference<>("0");
    while (true) {
      try (Stream<String> lines =
          Replica.HTTP
              .send(
                  replica
                      .request(Jobs.CLUSTER + "/verdicts")
                      .header("Last-Event-ID", lastSeen.get())
                      .build(),
                  HttpResponse.BodyHandlers.ofLines())
              .body()) {
        List<String> event = new ArrayList<>();
        lines.forEach(
            line -> {
              event.add(line);
              if (line.isEmpty()) {
                event.forEach(field -> take(field, lastSeen, streamed.get(replica)));
                event.clear();
              }
            });
      } catch (IOException | UncheckedIOException brokenOff) {
        // It resumes after its last whole event.
      }
      Thread.sleep(PAUSE_MILLIS);
    }
  }

  private static void take(String field, AtomicReference<String> lastSeen, Set<Integer> jobs) {
    if (field.startsWith("id:")) {
      lastSeen.set(field.substring("id:".length()).strip());
    } else if (field.startsWith("data:")) {
      JsonNode verdict = JsonMapper.shared().readTree(field.substring("data:".length()));
      jobs.add(Integer.valueOf(verdict.get("id").asString()));
    }
  }

  /** The acknowledged jobs whose verdicts that replica has not streamed. */
  List<Integer> notStreamedBy(Replica replica) {
    return acknowledged.stream().filter(id -> !streamed.get(replica).contains(id)).toList();
  }

  /** Fails at an answer that no fault excuses, such as a 500, and at none in minutes. */
  private static JsonNode persistently(Callable<HttpResponse<String>> request) throws Exception {
    while (true) {
      try {
        HttpResponse<String> answer = request.call();
        if (!TRY_AGAIN.contains(answer.statusCode())) {
          return json(answer);
        }
      } catch (HttpTimeoutException e) {
        throw e;
      } catch (IOException brokenOff) {
        // Whether it took effect is not known, and repeating it must do no harm.
      }
      Thread.sleep(PAUSE_MILLIS);
    }
  }

  /** Fails with whatever has ended a client. */
  void rethrow() throws Exception {
    for (Future<?> client : Stream.concat(writers.stream(), followers.stream()).toList()) {
      if (client.isDone()) {
        client.get();
      }
    }
  }

  /** Lets the writers finish what they have begun. The followers go on. */
  void finish() throws Exception {
    writing = false;
    Site.soon("the last imports and evaluation")
        .until(() -> writers.stream().allMatch(Future::isDone));
    rethrow();
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
