package org.jobverdict.service.series;

import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Stores a write with one statement, as one row for each node and hour. */
@Component
class Inbox {
  // An hour of a node is rolled up in memory.
  static final int MAX_READINGS = 4_000_000;
  static final int MAX_SERIES = 100_000;

  private static final int MAX_LISTED = 3;

  /** Hours are locked in one order, so that two writes cannot wait for each other. */
  private static final String ADD =
      """
      with sent as (
        select * from unnest(:nodes, :hours, :readings, :samples, :starts, :lengths)
          as sent (node, hour, readings, sample, start, length)),
      new_cluster as (
        insert into cluster (name) select :cluster where not exists (select from cluster where name = :cluster)
        on conflict do nothing),
      admitted as (
        insert into series_hour as old (cluster, node, hour, readings, sample, due)
        select :cluster, node, hour, readings, sample::int[], greatest(hour + %1$s, :now) + :delay
        from sent where readings <= %2$s and cardinality(sample::int[]) <= %3$s order by node, hour
        on conflict (cluster, node, hour) do update
        set readings = old.readings + excluded.readings, due = excluded.due,
          sample = array(select distinct unnest(old.sample || excluded.sample))
        where old.readings + excluded.readings <= %2$s
          and cardinality(array(select distinct unnest(old.sample || excluded.sample))) <= %3$s
        returning node, hour),
      stored as (
        insert into series_inbox (cluster, node, hour, data)
        select :cluster, node, hour, substring(:data::bytea from start for length)
        from sent join admitted using (node, hour))
      select node, hour from sent except select node, hour from admitted order by 1, 2 limit %4$s
      """
          .formatted(
              Hour.SECONDS + Readings.MAX_GAP_SECONDS,
              MAX_READINGS,
              MAX_SERIES / Hour.SAMPLED,
              MAX_LISTED);

  private final DatabaseClient database;
  private final StoreSettings settings;

  Inbox(DatabaseClient database, StoreSettings settings) {
    this.database = database;
    this.settings = settings;
  }

  /** Gives complaints on the first few hours that are full, and whose readings were left out. */
  Mono<List<String>> add(String cluster, List<Hour> hours, Instant now) {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    Integer[] starts = new Integer[hours.size()];
    Integer[] lengths = new Integer[hours.size()];
    for (int i = 0; i < starts.length; i++) {
      byte[] block = hours.get(i).bytes();
      starts[i] = data.size() + 1;
      lengths[i] = block.length;
      data.writeBytes(block);
    }
    return database
        .sql(ADD)
        .bind("cluster", cluster)
        .bind("nodes", hours.stream().map(Hour::node).toArray(String[]::new))
        .bind("hours", hours.stream().map(Hour::start).toArray(Long[]::new))
        .bind("readings", hours.stream().map(Hour::readingCount).toArray(Long[]::new))
        .bind("samples", hours.stream().map(Inbox::sample).toArray(String[]::new))
        .bind("starts", starts)
        .bind("lengths", lengths)
        .bind("data", data.toByteArray())
        .bind("now", now.getEpochSecond())
        .bind("delay", settings.rollUpAfter().toSeconds())
        .map(row -> full(Cells.text(row, "node"), Cells.whole(row, "hour")))
        .all()
        .collectList();
  }

  private static String sample(Hour hour) {
    return Arrays.stream(hour.sample())
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(",", "{", "}"));
  }

  private static String full(String node, long hour) {
    return "node %s is past the limit of %s values or about %s series in the hour from %s"
        .formatted(
            BadRecordException.quote(node), MAX_READINGS, MAX_SERIES, Instant.ofEpochSecond(hour));
  }
}
