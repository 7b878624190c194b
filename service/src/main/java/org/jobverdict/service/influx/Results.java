package org.jobverdict.service.influx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.remote.RemoteServer;
import org.jobverdict.service.remote.SourceFault;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The answer to some statements. */
record Results(@Nullable String error, @Nullable List<@Nullable Result> results) {
  /**
   * Closes each request. At its max-row-limit InfluxDB leaves out all that follows, and says so
   * only if the cut falls within a series.
   */
  static final String LAST = "SELECT nothing FROM nothing WHERE time > now()";

  record Result(
      @Nullable String error,
      @Nullable Boolean partial,
      @Nullable List<@Nullable Message> messages,
      @Nullable List<@Nullable Stored> series) {}

  record Message(@Nullable String level, @Nullable String text) {}

  record Stored(
      @Nullable Map<String, String> tags,
      @Nullable List<String> columns,
      @Nullable List<@Nullable List<@Nullable Object>> values,
      @Nullable Boolean partial) {}

  /** One set of tags. Each point has a value for each column, the first being its second. */
  record Table(
      Map<String, String> tags, List<String> columns, List<List<@Nullable Object>> points) {

    /** Null for a field that is absent or no number. */
    @Nullable Double number(List<@Nullable Object> point, String column) {
      int index = columns.indexOf(column);
      return index >= 0 && point.get(index) instanceof Number number ? number.doubleValue() : null;
    }

    static long second(List<@Nullable Object> point) {
      return point.get(0) instanceof Number time ? time.longValue() : -1;
    }
  }

  static Map<String, String> form(String database, String statements) {
    String[] names = database.split("/", 2);
    Map<String, String> form = new HashMap<>(Map.of("db", names[0], "q", statements, "epoch", "s"));
    if (names.length > 1) {
      form.put("rp", names[1]);
    }
    return form;
  }

  /** The tables of each statement, in their order. */
  static Mono<List<List<Table>>> ask(
      RemoteServer server, String database, List<String> statements) {
    List<String> closed = new ArrayList<>(statements);
    closed.add(LAST);
    return server
        .ask(form(database, String.join(";", closed)), Results.class)
        .delayUntil(answer -> answer.hiddenError(server, database, closed))
        .map(answer -> answer.tables(server, statements.size()));
  }

  /** InfluxDB 1 says "not executed" over the error of a statement that others follow. */
  private Mono<?> hiddenError(RemoteServer server, String database, List<String> statements) {
    for (int i = 0; results != null && i < Math.min(results.size(), statements.size()); i++) {
      Result result = results.get(i);
      if (result != null && "not executed".equals(result.error())) {
        return server
            .ask(form(database, statements.get(i)), Results.class)
            .map(alone -> alone.tables(server, 0));
      }
    }
    return Mono.empty();
  }

  List<List<Table>> tables(RemoteServer server, int statements) {
    if (error != null) {
      throw server.refusal(error);
    }
    if (results == null || results.isEmpty()) {
      throw server.nonsense();
    }
    List<List<Table>> all = results.stream().map(result -> tables(result, server)).toList();
    if (all.size() <= statements) {
      throw cutShort(server);
    }
    return all.subList(0, statements);
  }

  private static List<Table> tables(@Nullable Result result, RemoteServer server) {
    if (result == null) {
      throw server.nonsense();
    }
    if (result.error() != null) {
      throw server.refusal(result.error());
    }
    if (Boolean.TRUE.equals(result.partial())) {
      throw cutShort(server);
    }
    if (result.messages() != null) {
      for (Message message : result.messages()) {
        if (message != null && "warning".equals(message.level())) {
          throw server.doubt(String.valueOf(message.text()));
        }
      }
    }
    List<@Nullable Stored> series = result.series();
    return series == null ? List.of() : series.stream().map(one -> table(one, server)).toList();
  }

  private static Table table(@Nullable Stored stored, RemoteServer server) {
    if (stored == null || stored.columns() == null || stored.columns().isEmpty()) {
      throw server.nonsense();
    }
    if (Boolean.TRUE.equals(stored.partial())) {
      throw cutShort(server);
    }
    List<List<@Nullable Object>> points = new ArrayList<>();
    if (stored.values() != null) {
      for (List<@Nullable Object> point : stored.values()) {
        if (point == null || point.size() != stored.columns().size() || Table.second(point) < 0) {
          throw server.nonsense();
        }
        points.add(point);
      }
    }
    Map<String, String> tags = stored.tags() == null ? new HashMap<>() : stored.tags();
    tags.values().removeIf(value -> value == null || value.isEmpty());
    return new Table(tags, stored.columns(), points);
  }

  private static SourceFault cutShort(RemoteServer server) {
    return SourceFault.tooMuch(
        server.title() + " cut an answer short", "raise max-row-limit in its section [http]");
  }
}
