package org.jobverdict.service.nodes;

import java.util.List;
import java.util.stream.Stream;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.Refusal;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The table of nodes and services. Each comes into being with its first report. */
@Component
class Rosters {
  static final int MAX_SERVICES = 1000;

  private final DatabaseClient database;

  Rosters(DatabaseClient database) {
    this.database = database;
  }

  Mono<Roster> of(String cluster, Kind kind) {
    return database
        .sql(
            "select coalesce(array_agg(name order by number), '{}') from node where cluster = :cluster and kind = :kind")
        .bind("cluster", cluster)
        .bind("kind", kind.word())
        .map(row -> new Roster(List.of(Cells.of(row, 0, String[].class))))
        .one();
  }

  Mono<Roster> with(String cluster, Kind kind, List<String> names) {
    return of(cluster, kind).flatMap(known -> add(cluster, kind, known, names));
  }

  private Mono<Roster> add(String cluster, Kind kind, Roster known, List<String> names) {
    List<String> added = names.stream().filter(name -> !known.has(name)).distinct().toList();
    if (added.isEmpty()) {
      return Mono.just(known);
    }
    int limit = kind == Kind.SERVICE ? MAX_SERVICES : HostList.MAX_HOSTS;
    if (known.names().size() + added.size() > limit) {
      throw Refusal.unprocessable("A cluster can have at most " + limit + " " + kind.word() + "s.");
    }
    return database
        .sql(
            "insert into node select :cluster, :kind, name, :known + position - 1 from unnest(cast(:names as text[])) with ordinality as added(name, position)")
        .bind("cluster", cluster)
        .bind("kind", kind.word())
        .bind("known", known.names().size())
        .bind("names", added.toArray(String[]::new))
        .then()
        .thenReturn(new Roster(Stream.concat(known.names().stream(), added.stream()).toList()));
  }
}
