package org.jobverdict.service.jobs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jobverdict.service.database.DatabaseWatch;
import org.jobverdict.service.database.Lookups;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The verdict of an id's latest run, for callers who see every job. Portals ask at a high rate. */
@Component
class LatestVerdicts {
  private static final String LATEST =
      """
      select latest.* from unnest(cast(:ids as text[])) wanted, lateral (
        select %s from job where cluster = :cluster and id = wanted order by run desc limit 1) latest
      """
          .formatted(StoredRun.COLUMNS);

  private final DatabaseClient database;
  private final ServedVerdicts verdicts;
  private final Lookups<Key, String> lookups;

  private record Key(String cluster, String id) {}

  LatestVerdicts(DatabaseClient database, DatabaseWatch watch, ServedVerdicts verdicts) {
    this.database = database;
    this.verdicts = verdicts;
    this.lookups = new Lookups<>(watch, this::findAll);
  }

  Mono<String> find(String cluster, String id) {
    return lookups.find(new Key(cluster, id));
  }

  private Mono<Map<Key, String>> findAll(Set<Key> keys) {
    return Flux.fromIterable(
            keys.stream().collect(groupingBy(Key::cluster, mapping(Key::id, toList()))).entrySet())
        .concatMap(ids -> findAll(ids.getKey(), ids.getValue()))
        .flatMapIterable(found -> found)
        .collectMap(Map.Entry::getKey, Map.Entry::getValue);
  }

  private Mono<List<Map.Entry<Key, String>>> findAll(String cluster, List<String> ids) {
    return database
        .sql(LATEST)
        .bind("cluster", cluster)
        .bind("ids", ids.toArray(String[]::new))
        .map(StoredRun::of)
        .all()
        .collectList()
        .flatMap(
            runs ->
                verdicts.of(
                    cluster,
                    runs,
                    run -> run,
                    (run, verdict) -> Map.entry(new Key(cluster, run.id()), verdict)));
  }
}
