package org.jobverdict.service.metrics;

import java.util.List;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Makes a cluster's recent jobs due when an outside source is first configured for it. */
@Component
class NewSources {
  private final Clusters clusters;
  private final Sources sources;
  private final DueRuns due;
  private volatile boolean looked;

  NewSources(Clusters clusters, Sources sources, DueRuns due) {
    this.clusters = clusters;
    this.sources = sources;
    this.due = due;
  }

  /** Sources are configured at the start, so one look is enough. */
  Mono<Void> mark() {
    return looked
        ? Mono.empty()
        : clusters
            .all()
            .map(Cluster::name)
            .collectList()
            .flatMapIterable(names -> names)
            .concatMap(this::mark)
            .then(Mono.fromRunnable(() -> looked = true));
  }

  private Mono<Void> mark(String cluster) {
    List<String> outside = sources.outside(cluster);
    return outside.isEmpty()
        ? Mono.empty()
        : clusters.locked(cluster, locked -> due.markIfNew(cluster, outside));
  }
}
