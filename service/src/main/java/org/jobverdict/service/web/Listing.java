package org.jobverdict.service.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * How every list is answered: one page as JSON, or all of it as JSON Lines or CSV. A stream fetches
 * its next page only when the client has taken the last, and holds no connection in between.
 *
 * @param json an item as one line of JSON
 * @param csvHeader without a line break, as is each {@code csv} record
 */
public record Listing<T>(Function<T, String> json, String csvHeader, Function<T, String> csv) {
  public static final String PARAMETERS = "limit cursor format";
  public static final MediaType CSV = new MediaType("text", "csv", UTF_8);

  static final int MAX_PAGE = 1000;
  static final int STREAM_PAGE = 500;

  private static final int DEFAULT_PAGE = 100;

  /** Items in a fixed order. */
  public interface Source<T> {
    /**
     * The items that follow a position, or the first ones.
     *
     * @throws Refusal through {@link Listing#badCursor} if the position is none of its own
     */
    Flux<T> after(@Nullable String position, int limit);

    String positionOf(T item);

    /** Whether more may follow a page although it is shorter than was asked. */
    default boolean mayBeCut(List<T> page) {
      return false;
    }
  }

  /** The forms of an answer. */
  public enum Form {
    JSON,
    NDJSON,
    CSV;

    /** By the parameter {@code format}, else by the Accept header. */
    public static Form of(ServerHttpRequest request, Query query) {
      if (query.text("format") != null) {
        return valueOf(query.choice("format", "JSON", "NDJSON", "CSV"));
      }
      for (MediaType type : request.getHeaders().getAccept()) {
        if (type.equalsTypeAndSubtype(MediaType.APPLICATION_NDJSON)) {
          return NDJSON;
        } else if (type.equalsTypeAndSubtype(Listing.CSV)) {
          return CSV;
        } else if (type.equalsTypeAndSubtype(MediaType.APPLICATION_JSON)) {
          break;
        }
      }
      return JSON;
    }
  }

  public static Refusal badCursor() {
    return Refusal.badRequest(
        "cursor: pass the \"next\" of an earlier answer to the same question, unchanged.");
  }

  /** For a list that is small enough to be worked out whole. */
  public Mono<ResponseEntity<Flux<byte[]>>> answer(
      ServerHttpRequest request, Query query, List<T> items) {
    return answer(request, query, items, Mono::just);
  }

  /** For such a list whose items take more work, which is done only for those that are sent. */
  public <S> Mono<ResponseEntity<Flux<byte[]>>> answer(
      ServerHttpRequest request, Query query, List<S> outlines, Function<S, Mono<T>> finish) {
    Source<Numbered<T>> numbered =
        new Source<>() {
          @Override
          public Flux<Numbered<T>> after(@Nullable String position, int limit) {
            if (position != null && !position.matches("\\d{1,9}")) {
              throw badCursor();
            }
            int from = position == null ? 0 : Integer.parseInt(position) + 1;
            return Flux.range(from, Math.max(0, Math.min(limit, outlines.size() - from)))
                .concatMap(
                    index ->
                        finish.apply(outlines.get(index)).map(item -> new Numbered<>(index, item)));
          }

          @Override
          public String positionOf(Numbered<T> each) {
            return Integer.toString(each.index());
          }
        };
    return new Listing<Numbered<T>>(
            json.compose(Numbered::item), csvHeader, csv.compose(Numbered::item))
        .answer(request, query, numbered);
  }

  private record Numbered<T>(int index, T item) {}

  public Mono<ResponseEntity<Flux<byte[]>>> answer(
      ServerHttpRequest request, Query query, Source<T> source) {
    Form form = Form.of(request, query);
    String position = decode(query.text("cursor"));
    int limit =
        query.whole(
            "limit", form == Form.JSON ? DEFAULT_PAGE : Integer.MAX_VALUE, 1, Integer.MAX_VALUE);
    if (form == Form.JSON) {
      int size = Math.min(limit, MAX_PAGE);
      return fetch(source, position, size + 1)
          .map(items -> entity(MediaType.APPLICATION_JSON, Flux.just(page(source, items, size))));
    }
    // The first page comes before the headers, so that a failure can still be a problem document.
    return fetch(source, position, Math.min(limit, STREAM_PAGE))
        .map(first -> stream(form, pages(source, first, limit)));
  }

  private ResponseEntity<Flux<byte[]>> stream(Form form, Flux<List<T>> pages) {
    if (form == Form.NDJSON) {
      return entity(MediaType.APPLICATION_NDJSON, pages.map(items -> lines(items, json, "\n")));
    }
    return entity(
        CSV,
        pages
            .map(items -> lines(items, csv, "\r\n"))
            .startWith(Mono.just((csvHeader + "\r\n").getBytes(UTF_8))));
  }

  private record Page<T>(List<T> items, int left) {}

  private static <T> Flux<List<T>> pages(Source<T> source, List<T> first, int limit) {
    return Mono.just(new Page<>(first, limit - first.size()))
        .expand(
            page -> {
              if (page.left() == 0
                  || (page.items().size() < STREAM_PAGE && !source.mayBeCut(page.items()))) {
                return Mono.empty();
              }
              String last = source.positionOf(page.items().get(page.items().size() - 1));
              return fetch(source, last, Math.min(page.left(), STREAM_PAGE))
                  .map(items -> new Page<>(items, page.left() - items.size()));
            })
        .map(Page::items)
        .limitRate(1);
  }

  private static <T> Mono<List<T>> fetch(Source<T> source, @Nullable String position, int limit) {
    // Nothing runs until the page is asked for, and it is written out off the event loop.
    return Flux.defer(() -> source.after(position, limit))
        .collectList()
        .publishOn(Schedulers.parallel());
  }

  private byte[] page(Source<T> source, List<T> items, int size) {
    String next =
        (items.size() > size || source.mayBeCut(items))
            ? '"' + encode(source.positionOf(items.get(Math.min(size, items.size()) - 1))) + '"'
            : "null";
    StringJoiner page = new StringJoiner(",", "{\"items\":[", "],\"next\":" + next + "}");
    items.stream().limit(size).map(json).forEach(page::add);
    return page.toString().getBytes(UTF_8);
  }

  private static <T> byte[] lines(List<T> items, Function<T, String> line, String ending) {
    StringBuilder text = new StringBuilder();
    items.forEach(item -> text.append(line.apply(item)).append(ending));
    return text.toString().getBytes(UTF_8);
  }

  private static ResponseEntity<Flux<byte[]>> entity(MediaType type, Flux<byte[]> body) {
    return ResponseEntity.ok().contentType(type).body(body);
  }

  private static String encode(String position) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(position.getBytes(UTF_8));
  }

  private static @Nullable String decode(@Nullable String cursor) {
    try {
      String position =
          cursor == null ? null : new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
      if (position != null && position.indexOf('\0') >= 0) {
        throw badCursor();
      }
      return position;
    } catch (IllegalArgumentException e) {
      throw badCursor();
    }
  }
}
