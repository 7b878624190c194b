package org.jobverdict.service.nodes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jobverdict.facts.node.history.Track;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/**
 * The last value of every node in one row for each {@link Track}, which spares a snapshot that
 * comes in order an index probe for each node.
 */
@Component
class LatestValues {
  private final DatabaseClient database;

  LatestValues(DatabaseClient database) {
    this.database = database;
  }

  /** Each node's value from that time on; empty if the track may have a later change. */
  Mono<IntFunction<String>> from(String cluster, Track track, long time) {
    return read(cluster, track, time)
        .map(values -> node -> node < values.size() ? values.get(node) : Track.BLANK);
  }

  /**
   * Notes a write to the track.
   *
   * @param changed the time of the latest change that was written
   * @param last the nodes whose last value is new
   */
  Mono<Void> note(String cluster, Track track, long changed, Map<Integer, String> last) {
    return read(cluster, track, Long.MAX_VALUE)
        .defaultIfEmpty(List.of())
        .flatMap(
            old ->
                database
                    .sql(
                        """
                        insert into node_latest values (:cluster, :track, :changed, :values)
                        on conflict (cluster, track) do update set changed = greatest(node_latest.changed, excluded.changed), by_number = excluded.by_number
                        """)
                    .bind("cluster", cluster)
                    .bind("track", track.name())
                    .bind("changed", changed)
                    .bind("values", JsonMapper.shared().writeValueAsString(with(old, last)))
                    .then());
  }

  private static List<String> with(List<String> old, Map<Integer, String> last) {
    List<String> values = new ArrayList<>(old);
    last.forEach(
        (node, value) -> {
          while (values.size() <= node) {
            values.add(Track.BLANK);
          }
          values.set(node, value);
        });
    return values;
  }

  private Mono<List<String>> read(String cluster, Track track, long time) {
    return database
        .sql(
            "select by_number from node_latest where cluster = :cluster and track = :track and changed <= :time")
        .bind("cluster", cluster)
        .bind("track", track.name())
        .bind("time", time)
        .map(row -> Cells.text(row, "by_number"))
        .one()
        .map(json -> List.of(JsonMapper.shared().readValue(json, String[].class)));
  }
}
