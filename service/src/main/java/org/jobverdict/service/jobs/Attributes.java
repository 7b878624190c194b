package org.jobverdict.service.jobs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The table of attributes. */
@Component
class Attributes {
  private static final String OF_SUBJECT =
      " where cluster = :cluster and kind = :kind and subject = :subject";

  private final DatabaseClient database;

  Attributes(DatabaseClient database) {
    this.database = database;
  }

  Mono<Map<String, String>> of(String cluster, Subject subject, String name) {
    return about("select key, value from attribute" + OF_SUBJECT, cluster, subject, name)
        .map(row -> Map.entry(Cells.of(row, 0, String.class), Cells.of(row, 1, String.class)))
        .all()
        .collectMap(Map.Entry::getKey, Map.Entry::getValue, TreeMap::new);
  }

  /** The caller holds the cluster's lock. */
  Mono<Void> replace(String cluster, Subject subject, String name, Map<String, String> attributes) {
    Mono<Void> insert =
        about(
                "insert into attribute select :cluster, :kind, :subject, * from unnest(cast(:keys as text[]), cast(:values as text[]))",
                cluster,
                subject,
                name)
            .bind("keys", attributes.keySet().toArray(String[]::new))
            .bind("values", attributes.values().toArray(String[]::new))
            .then();
    return about("delete from attribute" + OF_SUBJECT, cluster, subject, name).then().then(insert);
  }

  Mono<Attached> attachedTo(String cluster, List<JobRecord> jobs) {
    DatabaseClient.GenericExecuteSpec select =
        database
            .sql(
                """
                select kind, subject, key, value from attribute where cluster = :cluster
                  and (kind = 'account' and subject = any(:account)
                    or kind = 'user' and subject = any(:user)
                    or kind = 'job' and subject = any(:job))
                """)
            .bind("cluster", cluster);
    for (Subject subject : Subject.values()) {
      select =
          select.bind(
              subject.kind,
              jobs.stream()
                  .map(subject::nameIn)
                  .filter(Objects::nonNull)
                  .distinct()
                  .toArray(String[]::new));
    }
    return select
        .map(
            row ->
                List.of(
                    Cells.of(row, 0, String.class),
                    Cells.of(row, 1, String.class),
                    Cells.of(row, 2, String.class),
                    Cells.of(row, 3, String.class)))
        .all()
        .collect(
            () -> new Attached(new HashMap<>()),
            (attached, row) ->
                attached
                    .attributes()
                    .computeIfAbsent(
                        new Attached.Key(row.get(0), row.get(1)), key -> new HashMap<>())
                    .put(row.get(2), row.get(3)));
  }

  private DatabaseClient.GenericExecuteSpec about(
      String sql, String cluster, Subject subject, String name) {
    return database
        .sql(sql)
        .bind("cluster", cluster)
        .bind("kind", subject.kind)
        .bind("subject", name);
  }
}
