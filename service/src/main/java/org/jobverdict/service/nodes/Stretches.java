package org.jobverdict.service.nodes;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jobverdict.facts.node.history.Coverage;
import org.jobverdict.facts.node.history.Observation;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The table of observed stretches. */
@Component
class Stretches {
  private final DatabaseClient database;

  Stretches(DatabaseClient database) {
    this.database = database;
  }

  /** The stretches that overlap or touch a window, uncut. */
  Mono<Coverage> touching(String cluster, Kind kind, Span window) {
    return database
        .sql(
            "select valid_from, valid_to, nodes from observed_stretch where cluster = :cluster and kind = :kind and valid_to >= :from and valid_from <= :to order by valid_to")
        .bind("cluster", cluster)
        .bind("kind", kind.word())
        .bind("from", window.from())
        .bind("to", window.to())
        .map(
            row ->
                new Coverage.Stretch(Columns.span(row), BitSet.valueOf(Cells.bytes(row, "nodes"))))
        .all()
        .collectList()
        .map(Coverage::new);
  }

  Mono<Observation> observation(String cluster, Span window) {
    return Mono.zip(
            touching(cluster, Kind.NODE, window),
            touching(cluster, Kind.EVENTS, window),
            touching(cluster, Kind.COMPLETE, window))
        .map(found -> new Observation(found.getT1(), found.getT2().of(0), found.getT3().extent()));
  }

  /** For the kinds that are about the cluster as a whole. */
  Mono<Void> add(String cluster, Kind kind, Span span) {
    return add(cluster, kind, span, Polls.bits(List.of(0)));
  }

  Mono<Void> add(String cluster, Kind kind, Span span, BitSet nodes) {
    return touching(cluster, kind, span)
        .flatMap(
            before -> {
              List<Coverage.Stretch> after = before.plus(span, nodes).stretches();
              return Flux.concat(
                      only(before.stretches(), after)
                          .concatMap(gone -> delete(cluster, kind, gone)),
                      only(after, before.stretches())
                          .concatMap(made -> insert(cluster, kind, made)))
                  .then();
            });
  }

  private static Flux<Coverage.Stretch> only(
      List<Coverage.Stretch> in, List<Coverage.Stretch> notIn) {
    Set<Coverage.Stretch> others = new HashSet<>(notIn);
    return Flux.fromIterable(in).filter(stretch -> !others.contains(stretch));
  }

  private Mono<Void> delete(String cluster, Kind kind, Coverage.Stretch stretch) {
    return database
        .sql(
            "delete from observed_stretch where cluster = :cluster and kind = :kind and valid_to = :to")
        .bind("cluster", cluster)
        .bind("kind", kind.word())
        .bind("to", stretch.span().to())
        .then();
  }

  private Mono<Void> insert(String cluster, Kind kind, Coverage.Stretch stretch) {
    return database
        .sql("insert into observed_stretch values (:cluster, :kind, :from, :to, :nodes)")
        .bind("cluster", cluster)
        .bind("kind", kind.word())
        .bind("from", stretch.span().from())
        .bind("to", stretch.span().to())
        .bind("nodes", stretch.nodes().toByteArray())
        .then();
  }
}
