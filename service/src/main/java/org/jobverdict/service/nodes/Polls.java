package org.jobverdict.service.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.jobverdict.facts.node.history.Track;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Remembers of which nodes each moment's snapshots spoke, in one small row whatever their number.
 */
@Component
class Polls {
  /** The very next poll nearly always has every node; only a retired one takes a long search. */
  private static final int FIRST_PAGE = 4;

  private static final int PAGE = 2000;

  private final DatabaseClient database;

  private record Poll(long first, long last, BitSet nodes) {}

  Polls(DatabaseClient database) {
    this.database = database;
  }

  static BitSet bits(Collection<Integer> nodes) {
    BitSet bits = new BitSet();
    nodes.forEach(bits::set);
    return bits;
  }

  private static String column(Track track) {
    return switch (track) {
      case STATE, CONDITION -> "states";
      case REASON -> "reasons";
      case PARTITIONS -> "partitions";
      case SERVICE -> "services";
    };
  }

  /** The nodes that have a report for exactly that time. */
  Mono<BitSet> at(String cluster, Track track, long at) {
    return database
        .sql(
            "select nodes from node_set where id = (select %s from node_poll where cluster = :cluster and at = :at)"
                .formatted(column(track)))
        .bind("cluster", cluster)
        .bind("at", at)
        .map(row -> BitSet.valueOf(Cells.bytes(row, "nodes")))
        .one()
        .defaultIfEmpty(new BitSet());
  }

  /** The time of each node's next report, for those that have one. */
  Mono<Map<Integer, Long>> after(String cluster, Track track, long at, Collection<Integer> nodes) {
    return Mono.defer(
        () -> {
          BitSet open = bits(nodes);
          Map<Integer, Long> next = new HashMap<>();
          return search(cluster, track, at, FIRST_PAGE, open, next)
              .expand(last -> search(cluster, track, last, PAGE, open, next))
              .then(Mono.just(next));
        });
  }

  /** Settles what one page can, and gives the time of its last poll unless the search is over. */
  private Mono<Long> search(
      String cluster, Track track, long after, int polls, BitSet open, Map<Integer, Long> next) {
    if (open.isEmpty()) {
      return Mono.empty();
    }
    return database
        .sql(
            """
            select min(at) as first, max(at) as last, (select nodes from node_set where id = told) as nodes
            from (select at, %1$s as told from node_poll where cluster = :cluster and at > :after and %1$s is not null
                  order by at limit :polls) page
            group by told order by first
            """
                .formatted(column(track)))
        .bind("cluster", cluster)
        .bind("after", after)
        .bind("polls", polls)
        .map(
            row ->
                new Poll(
                    Cells.whole(row, "first"),
                    Cells.whole(row, "last"),
                    BitSet.valueOf(Cells.bytes(row, "nodes"))))
        .all()
        .map(
            poll -> {
              poll.nodes().and(open);
              poll.nodes().stream().forEach(node -> next.put(node, poll.first()));
              open.andNot(poll.nodes());
              return poll.last();
            })
        .reduce(Math::max);
  }

  /** Replaces the nodes that have a report for that time. */
  Mono<Void> set(String cluster, Track track, long at, BitSet nodes) {
    byte[] bytes = nodes.toByteArray();
    byte[] digest = digest(cluster, bytes);
    Mono<Void> share =
        database
            .sql(
                "insert into node_set (digest, nodes) values (:digest, :nodes) on conflict do nothing")
            .bind("digest", digest)
            .bind("nodes", bytes)
            .then();
    return share.then(
        database
            .sql(
                """
                insert into node_poll (cluster, at, %1$s) select :cluster, :at, id from node_set where digest = :digest
                on conflict (cluster, at) do update set %1$s = excluded.%1$s
                """
                    .formatted(column(track)))
            .bind("cluster", cluster)
            .bind("at", at)
            .bind("digest", digest)
            .then());
  }

  /** Clusters share no set, so that their writers never wait for each other. */
  private static byte[] digest(String cluster, byte[] nodes) {
    byte[] name = (cluster + " ").getBytes(UTF_8);
    return DigestUtils.sha256(
        ByteBuffer.allocate(name.length + nodes.length).put(name).put(nodes).array());
  }
}
