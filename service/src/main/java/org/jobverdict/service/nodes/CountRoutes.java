package org.jobverdict.service.nodes;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}")
@Tag(name = "Nodes")
class CountRoutes {
  private static final String PARTITIONS = "at " + Listing.PARAMETERS;
  private static final String COUNTS =
      "step partition node " + Period.PARAMETERS + " " + Listing.PARAMETERS;

  /** States looked up for one page, so that a page of a large cluster still comes in seconds. */
  private static final int LOOKUPS = 250_000;

  private final Clusters clusters;
  private final NodeHistory history;
  private final NodeStates states;
  private final Clock clock;
  private final Listing<NodeCounts> listing;

  CountRoutes(
      Clusters clusters, NodeHistory history, NodeStates states, Clock clock, JsonMapper json) {
    this.clusters = clusters;
    this.history = history;
    this.states = states;
    this.clock = clock;
    this.listing = RecordListings.of(json, NodeCounts.class);
  }

  @GetMapping("/partitions")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Each partition's nodes by group of states, now or at a past time")
  @Parameters(PARTITIONS)
  @Answers(NodeCounts.class)
  Mono<ResponseEntity<Flux<byte[]>>> partitions(
      @PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, PARTITIONS);
    return clusters
        .require(cluster)
        .map(known -> Asked.time(query, known, clock))
        .flatMap(
            time -> history.members(cluster, null).flatMap(all -> byPartition(cluster, all, time)))
        .flatMap(rows -> listing.answer(request, query, rows));
  }

  private Mono<List<NodeCounts>> byPartition(String cluster, Members members, long time) {
    List<Integer> nodes = members.at(time, null);
    Map<String, List<Integer>> partitions = new TreeMap<>();
    for (int node : nodes) {
      members
          .partitionsAt(node, time)
          .forEach(
              partition ->
                  partitions.computeIfAbsent(partition, key -> new ArrayList<>()).add(node));
    }
    return states
        .at(cluster, members, nodes, time)
        .map(
            known ->
                partitions.entrySet().stream()
                    .map(each -> NodeCounts.of(time, each.getKey(), each.getValue(), known))
                    .toList());
  }

  @GetMapping("/node-counts")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Nodes by group of states at each step of a period")
  @Parameters(COUNTS)
  @Answers(NodeCounts.class)
  Mono<ResponseEntity<Flux<byte[]>>> counts(
      @PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, COUNTS);
    long step = step(query.text("step"));
    String partition = query.text("partition");
    return clusters
        .require(cluster)
        .map(known -> Period.of(query, known.zone()))
        .flatMap(
            asked ->
                history
                    .members(cluster, query.text("node"))
                    .map(all -> all.in(partition))
                    .map(
                        members ->
                            new Series(
                                cluster,
                                members,
                                partition,
                                members.period(asked, clock.instant()),
                                step)))
        .flatMap(series -> listing.answer(request, query, series));
  }

  private static long step(@Nullable String text) {
    String complaint = "is not a duration from PT1S to P366D, such as PT15M, PT1H or P1D";
    if (text == null) {
      return Duration.ofHours(1).toMillis();
    }
    try {
      Duration step = Duration.parse(text);
      if (step.toSeconds() < 1 || step.compareTo(Duration.ofDays(366)) > 0) {
        throw Query.bad("step", text, complaint);
      }
      return step.toMillis();
    } catch (DateTimeParseException e) {
      throw Query.bad("step", text, complaint);
    }
  }

  /** The counts at the start of a period and at each step after it. */
  private final class Series implements Listing.Source<NodeCounts> {
    private final String cluster;
    private final Members members;
    private final @Nullable String partition;
    private final Span period;
    private final long step;
    private final int pageSize;

    Series(String cluster, Members members, @Nullable String partition, Span period, long step) {
      this.cluster = cluster;
      this.members = members;
      this.partition = partition;
      this.period = period;
      this.step = step;
      this.pageSize = Math.max(1, LOOKUPS / Math.max(1, members.numbers().size()));
    }

    @Override
    public Flux<NodeCounts> after(@Nullable String position, int limit) {
      long first = Position.parse(position, new Position(period.from() - step, 0)).time() + step;
      return Flux.range(0, Math.min(limit, pageSize))
          .map(index -> first + index * step)
          .takeWhile(period::contains)
          .concatMap(this::at, 0);
    }

    private Mono<NodeCounts> at(long time) {
      List<Integer> nodes = members.at(time, partition);
      return states
          .at(cluster, members, nodes, time)
          .map(known -> NodeCounts.of(time, partition, nodes, known));
    }

    @Override
    public String positionOf(NodeCounts counts) {
      return Position.text(counts.at(), 0);
    }

    @Override
    public boolean mayBeCut(List<NodeCounts> page) {
      return page.size() == pageSize
          && period.contains(page.get(pageSize - 1).at().toEpochMilli() + step);
    }
  }
}
