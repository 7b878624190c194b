package org.jobverdict.service.web;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * The source of a list whose items are numbered as they are made.
 *
 * @param number an item's number, as text
 */
public record NewestFirst<T>(Function<T, String> number, Rows<T> rows)
    implements Listing.Source<T> {

  /** Reads the items below a number, from the highest down. */
  public interface Rows<T> {
    Flux<T> below(long number, int limit);
  }

  /** The number in a path; 0, which nothing has, if it is none. */
  public static long parse(String number) {
    return number.matches("[1-9]\\d{0,17}") ? Long.parseLong(number) : 0;
  }

  @Override
  public Flux<T> after(@Nullable String position, int limit) {
    if (position != null && parse(position) == 0) {
      throw Listing.badCursor();
    }
    return rows.below(position == null ? Long.MAX_VALUE : parse(position), limit);
  }

  @Override
  public String positionOf(T item) {
    return number.apply(item);
  }
}
