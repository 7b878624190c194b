package org.jobverdict.service.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class ListingTest {
  private static final int ITEMS = 1_000_000;

  private final AtomicLong fetched = new AtomicLong();
  private final Listing.Source<Integer> source =
      new Listing.Source<>() {
        @Override
        public Flux<Integer> after(String position, int limit) {
          int from = position == null ? 0 : Integer.parseInt(position) + 1;
          return Flux.range(from, Math.min(limit, ITEMS - from))
              .doOnNext(item -> fetched.incrementAndGet());
        }

        @Override
        public String positionOf(Integer item) {
          return item.toString();
        }
      };

  private Flux<byte[]> stream(String query) {
    MockServerHttpRequest request = MockServerHttpRequest.get("/?format=ndjson" + query).build();
    return new Listing<Integer>(String::valueOf, "n", String::valueOf)
        .answer(request, Query.of(request, Listing.PARAMETERS), source)
        .flatMapMany(answer -> answer.getBody());
  }

  @Test
  void aStreamOfAMillionIsFetchedNoFasterThanItIsRead() {
    int pages = ITEMS / Listing.STREAM_PAGE;

    StepVerifier.create(stream(""), 3)
        .expectNextCount(3)
        .expectNoEvent(Duration.ofMillis(300))
        .then(() -> assertThat(fetched.get()).isLessThanOrEqualTo(6L * Listing.STREAM_PAGE))
        .thenRequest(Long.MAX_VALUE)
        .expectNextCount(pages - 3L)
        .thenConsumeWhile(page -> page.length == 0)
        .verifyComplete();
    assertThat(fetched.get()).isEqualTo(ITEMS);
  }

  @Test
  void aLimitEndsAStream() {
    stream("&limit=1234").blockLast();

    assertThat(fetched.get()).isEqualTo(1234);
  }
}
