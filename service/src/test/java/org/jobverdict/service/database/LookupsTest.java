package org.jobverdict.service.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Sinks;
import reactor.test.StepVerifier;

class LookupsTest {
  private final List<Set<String>> queries = new ArrayList<>();
  private final List<Sinks.One<Map<String, Integer>>> results = new ArrayList<>();
  private final Lookups<String, Integer> lookups =
      new Lookups<>(
          keys -> {
            queries.add(keys);
            results.add(Sinks.one());
            return results.get(results.size() - 1).asMono();
          });

  private CompletableFuture<Integer> ask(String key) {
    return lookups.find(key).toFuture();
  }

  @Test
  void questionsShareTheNextQueryAndNeverOneThatHasBegun() {
    CompletableFuture<Integer> first = ask("a");
    List<CompletableFuture<Integer>> later = List.of(ask("a"), ask("b"), ask("a"));

    results.get(0).tryEmitValue(Map.of("a", 1));
    assertThat(later).noneMatch(CompletableFuture::isDone);
    results.get(1).tryEmitValue(Map.of("a", 2));

    assertThat(first).isCompletedWithValue(1);
    assertThat(later).map(answer -> answer.getNow(-1)).containsExactly(2, null, 2);
    assertThat(queries).containsExactly(Set.of("a"), Set.of("a", "b"));
  }

  @Test
  void aFailureOrACallerThatLeavesHarmsNoOtherQuestion() {
    CompletableFuture<Integer> failing = ask("a");
    CompletableFuture<Integer> leaving = ask("b");
    CompletableFuture<Integer> staying = ask("b");

    results.get(0).tryEmitError(new IllegalStateException());
    leaving.cancel(true);
    results.get(1).tryEmitValue(Map.of("b", 1));
    CompletableFuture<Integer> last = ask("c");
    results.get(2).tryEmitValue(Map.of("c", 2));

    assertThat(failing).isCompletedExceptionally();
    assertThat(staying).isCompletedWithValue(1);
    assertThat(last).isCompletedWithValue(2);
  }

  @Test
  void aQueryThatHangsEndsAsAnOutage() {
    StepVerifier.withVirtualTime(() -> lookups.find("a"))
        .thenAwait(Duration.ofMinutes(1))
        .expectErrorMatches(Outages::isOutage)
        .verify(Duration.ofSeconds(10));

    ask("b");
    assertThat(queries).hasSize(2);
  }
}
