package org.jobverdict.service.nodes;

import java.time.Instant;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.service.web.Listing;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/** A place in a list that is ordered by a time and then a number. */
record Position(long time, long number) {
  static final Position END = new Position(Span.ALWAYS.to(), 0);

  /** Reads {@link #text}; a list that has no position yet starts at {@code first}. */
  static Position parse(@Nullable String text, Position first) {
    if (text == null) {
      return first;
    }
    if (!text.matches("-?\\d{1,15} \\d{1,18}")) {
      throw Listing.badCursor();
    }
    int blank = text.indexOf(' ');
    return new Position(
        Long.parseLong(text.substring(0, blank)), Long.parseLong(text.substring(blank + 1)));
  }

  static String text(Instant time, long number) {
    return time.toEpochMilli() + " " + number;
  }

  /** A list's source, from a function for a page and one for an item's position. */
  static <T> Listing.Source<T> source(
      Position first, BiFunction<Position, Integer, Flux<T>> page, Function<T, String> positionOf) {
    return new Listing.Source<>() {
      @Override
      public Flux<T> after(@Nullable String position, int limit) {
        return page.apply(parse(position, first), limit).take(limit);
      }

      @Override
      public String positionOf(T item) {
        return positionOf.apply(item);
      }
    };
  }
}
