package org.jobverdict.service.digests;

import io.r2dbc.spi.Readable;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.mail.Letter;
import org.jobverdict.service.mail.Links;
import org.jobverdict.service.mail.Outbox;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Mono;

/** Tells administrators of new suggestions of incidents, of each once, and of many in one mail. */
@Component
class Announcements {
  private static final int NAMED_NODES = 10;

  /** The lock keeps a suggestion from being withdrawn between the reading and the writing. */
  private static final String CLAIM =
      """
      with fresh as (
        select incident.* from incident join cluster on cluster.name = incident.cluster
        where cluster.name = :cluster and status = 'suggested' and rule is not null
          and found_from >= known_since and found_from <= :now and found_to >= :since
          and not exists (select from announced_suggestion where announced_suggestion.incident = incident.id)
        for key share of incident),
      claimed as (insert into announced_suggestion select id from fresh on conflict do nothing returning incident)
      select id, title, reason, severity, began, array_to_string(nodes[1 : %d], ', ') as named, cardinality(nodes) as node_count
      from fresh where id in (table claimed) order by id
      """
          .formatted(NAMED_NODES);

  private final DatabaseClient database;
  private final TransactionalOperator transaction;
  private final Outbox outbox;
  private final Links links;

  /** {@code nodes} is for reading, not a host list. */
  record Suggested(
      long id,
      String title,
      String reason,
      String severity,
      String from,
      String nodes,
      @Nullable String link) {}

  /** {@code more} counts those that are not listed, and is null if all are. */
  record News(int count, @Nullable Integer more, List<Suggested> suggestions) {}

  Announcements(
      DatabaseClient database, TransactionalOperator transaction, Outbox outbox, Links links) {
    this.database = database;
    this.transaction = transaction;
    this.outbox = outbox;
    this.links = links;
  }

  /** Trouble that was last seen before {@code since} is no news. */
  Mono<Void> send(Cluster cluster, Instant since, Instant now, int listed) {
    return transaction.transactional(
        database
            .sql(CLAIM)
            .bind("cluster", cluster.name())
            .bind("since", since)
            .bind("now", now)
            .map(row -> suggested(cluster, row))
            .all()
            .collectList()
            .filter(found -> !found.isEmpty())
            .flatMap(
                found -> {
                  List<Suggested> shown = found.stream().limit(listed).toList();
                  Integer more = found.size() > listed ? found.size() - listed : null;
                  return outbox.add(
                      new Letter(
                          DigestTemplates.SUGGESTIONS + " " + shown.get(0).id(),
                          DigestTemplates.SUGGESTIONS,
                          cluster.name(),
                          null,
                          null,
                          Drafting.values(new News(found.size(), more, shown)),
                          null));
                })
            .then());
  }

  private Suggested suggested(Cluster cluster, Readable row) {
    long id = Cells.whole(row, "id");
    int count = Cells.number(row, "node_count");
    String named = Cells.text(row, "named");
    return new Suggested(
        id,
        Cells.text(row, "title"),
        Cells.text(row, "reason"),
        Cells.text(row, "severity"),
        Cells.time(row, "began")
            .atZone(cluster.zone())
            .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm z", Locale.ROOT)),
        count == 0
            ? "the whole cluster"
            : count > NAMED_NODES ? named + " and " + (count - NAMED_NODES) + " more" : named,
        links.to("/api/v1/clusters/" + cluster.name() + "/incidents/" + id));
  }
}
