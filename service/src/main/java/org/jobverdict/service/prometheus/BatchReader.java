package org.jobverdict.service.prometheus;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.service.prometheus.Matrix.Row;
import org.jobverdict.service.remote.Batches;
import org.jobverdict.service.remote.Gathering;
import org.jobverdict.service.remote.NodeNames;
import org.jobverdict.service.remote.RemoteServer;
import org.jobverdict.service.remote.Site;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.series.SeriesQuery;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Reads the samples of a batch of nodes as they are stored. A range query would repeat the last
 * sample through a gap, and stops at 11,000 points; rate() would take a gap for idleness.
 */
final class BatchReader implements Batches.Reader {
  private final RemoteServer server;
  private final PrometheusSettings settings;
  private final String narrowing;
  private final SeriesQuery query;
  private final NodeNames nodes;
  private final PresetSeries presets;
  private final Gathering own;
  private final Map<String, String> clusterOfNode = new HashMap<>();

  BatchReader(
      Site<PrometheusSettings> site,
      SeriesQuery query,
      List<String> nodes,
      Consumer<SeriesKey> absurd) {
    this.server = site.server();
    this.settings = site.settings();
    this.narrowing = site.narrowing();
    this.query = query;
    this.nodes = site.names(nodes);
    this.presets = new PresetSeries(settings, query, absurd);
    this.own = new Gathering(query, absurd);
  }

  @Override
  public Mono<Void> read(long from, long until) {
    // Prometheus 3 leaves out the start of a range. What comes twice is used once.
    long seconds = until - from + 1;
    Instant end = Instant.ofEpochSecond(until);
    return Flux.fromIterable(presets.queries(nodes, seconds))
        .concatMap(range -> Matrix.ask(server, range, end))
        .doOnNext(this::requireOneCluster)
        .doOnNext(rows -> presets.add(rows, nodes))
        .thenMany(Flux.fromIterable(settings.queries().entrySet()))
        .filter(named -> query.wants(named.getKey()))
        .concatMap(
            named ->
                Matrix.ask(server, named.getValue().over(matchers(named.getValue()), seconds), end)
                    .doOnNext(rows -> add(named.getKey(), named.getValue(), rows)))
        .then();
  }

  private String matchers(SiteQuery site) {
    return settings.within(PromQl.matching(settings.nodeLabelOf(site), nodes.pattern()));
  }

  private void requireOneCluster(List<Row> rows) {
    for (Row row : rows) {
      String cluster = row.label("cluster");
      String node = nodes.nodeOf(row.label(settings.nodeLabel()));
      if (node != null && !cluster.isEmpty() && settings.selector().isEmpty()) {
        String first = clusterOfNode.computeIfAbsent(node, key -> cluster);
        if (!first.equals(cluster)) {
          throw new SourceFault(
              "Two clusters " + SourceFault.quote(first + ", " + cluster) + " have a node " + node,
              narrowing);
        }
      }
    }
  }

  private void add(String name, SiteQuery site, List<Row> rows) {
    record Scrape(SeriesKey key, long millis) {}
    Set<Scrape> seen = new HashSet<>();
    String setting = server.setting("queries." + name);
    for (Row row : rows) {
      String host = row.label(settings.nodeLabelOf(site));
      if (host.isEmpty()) {
        throw new SourceFault(
            "The query for " + name + " gives series that name no node",
            "keep the label " + settings.nodeLabelOf(site) + " in " + setting + ".query");
      }
      String node = nodes.nodeOf(host);
      String job = row.label(site.jobLabel());
      boolean stranger = site.jobLabel() != null && !query.rawJobIds().contains(job);
      if (node == null || stranger || row.samples().size() == 0) {
        continue;
      }
      SeriesKey key = new SeriesKey(node, name, row.label(site.partLabel()), job);
      if (!seen.add(new Scrape(key, row.samples().millis(0)))) {
        throw new SourceFault(
            "The query for " + name + " gives several series that cannot be told apart",
            "set " + setting + ".part-label, or add them up in the query");
      }
      own.add(key, row.labels(), row.samples(), site.kind(), site::value);
    }
  }

  @Override
  public Flux<Series> series() {
    return presets.series().concatWith(Flux.fromStream(own::series));
  }
}
