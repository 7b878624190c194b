package org.jobverdict.service.nodes;

import static java.util.Objects.requireNonNull;
import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.util.List;
import org.jobverdict.facts.node.NodeState;
import org.jobverdict.facts.node.Outage;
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
class NodeRoutes {
  private static final String NODES = "at partition node group " + Listing.PARAMETERS;
  private static final String PERIOD = Period.PARAMETERS + " " + Listing.PARAMETERS;
  private static final String OUTAGES = "partition node " + PERIOD;
  private static final List<String> GROUPS =
      List.of("allocated", "idle", "down", "other", "unobserved");

  private final Clusters clusters;
  private final NodeHistory history;
  private final NodeStates states;
  private final OutageRows outages;
  private final Clock clock;
  private final Listing<NodeInterval> intervalListing;
  private final Listing<Outage> outageListing;

  NodeRoutes(
      Clusters clusters,
      NodeHistory history,
      NodeStates states,
      OutageRows outages,
      Clock clock,
      JsonMapper json) {
    this.clusters = clusters;
    this.history = history;
    this.states = states;
    this.outages = outages;
    this.clock = clock;
    this.intervalListing = RecordListings.of(json, NodeInterval.class);
    this.outageListing = RecordListings.of(json, Outage.class);
  }

  @GetMapping("/nodes")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Each node's state, now or at a past time, by name")
  @Parameters(NODES)
  @Answers(NodeInterval.class)
  Mono<ResponseEntity<Flux<byte[]>>> nodes(
      @PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, NODES);
    List<String> groups =
        query.all("group").stream().map(group -> Query.oneOf("group", group, GROUPS)).toList();
    String partition = query.text("partition");
    return clusters
        .require(cluster)
        .map(known -> Asked.time(query, known, clock))
        .zipWhen(time -> history.members(cluster, query.text("node")).map(all -> all.in(partition)))
        .flatMap(
            found -> {
              long time = found.getT1();
              Members members = found.getT2();
              return inGroups(cluster, members, members.at(time, partition), time, groups)
                  .flatMap(
                      nodes ->
                          intervalListing.answer(
                              request, query, byName(cluster, members, nodes, time)));
            });
  }

  private Mono<List<Integer>> inGroups(
      String cluster, Members members, List<Integer> nodes, long time, List<String> groups) {
    if (groups.isEmpty()) {
      return Mono.just(nodes);
    }
    return states
        .at(cluster, members, nodes, time)
        .map(
            known ->
                nodes.stream().filter(node -> groups.contains(groupOf(known.get(node)))).toList());
  }

  private static String groupOf(@Nullable NodeState state) {
    return state == null ? "unobserved" : state.group().word();
  }

  private Listing.Source<NodeInterval> byName(
      String cluster, Members members, List<Integer> nodes, long time) {
    return new Listing.Source<>() {
      @Override
      public Flux<NodeInterval> after(@Nullable String position, int limit) {
        List<Integer> page =
            nodes.stream()
                .filter(
                    node -> position == null || members.roster().name(node).compareTo(position) > 0)
                .limit(limit)
                .toList();
        return states.around(cluster, members, page, time);
      }

      @Override
      public String positionOf(NodeInterval item) {
        return item.node();
      }
    };
  }

  @GetMapping("/nodes/{node}")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "A node's state, now or at a past time")
  @Parameters("at")
  Mono<NodeInterval> node(
      @PathVariable String cluster, @PathVariable String node, ServerHttpRequest request) {
    Query query = Query.of(request, "at");
    return clusters
        .require(cluster)
        .map(known -> Asked.time(query, known, clock))
        .flatMap(
            time ->
                history
                    .members(cluster, null)
                    .flatMap(
                        all ->
                            states
                                .around(
                                    cluster, all, List.of(all.roster().require("node", node)), time)
                                .single()));
  }

  @GetMapping("/nodes/{node}/intervals")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "A node's states over time, oldest first")
  @Parameters(PERIOD)
  @Answers(NodeInterval.class)
  Mono<ResponseEntity<Flux<byte[]>>> intervals(
      @PathVariable String cluster, @PathVariable String node, ServerHttpRequest request) {
    Query query = Query.of(request, PERIOD);
    return period(cluster, query)
        .zipWhen(period -> history.members(cluster, null))
        .flatMap(
            found -> {
              Span period = found.getT1();
              Members all = found.getT2();
              int number = all.roster().require("node", node);
              return intervalListing.answer(
                  request,
                  query,
                  Position.source(
                      new Position(period.from(), 0),
                      (from, limit) ->
                          states.intervals(
                              cluster,
                              all,
                              number,
                              period.and(new Span(from.time(), period.to())),
                              limit),
                      interval -> Position.text(requireNonNull(interval.to()), 0)));
            });
  }

  @GetMapping("/outages")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "The outages that share time with a period, the latest first")
  @Parameters(OUTAGES)
  @Answers(Outage.class)
  Mono<ResponseEntity<Flux<byte[]>>> outages(
      @PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, OUTAGES);
    return period(cluster, query)
        .zipWhen(
            period ->
                history
                    .members(cluster, query.text("node"))
                    .map(all -> all.in(query.text("partition"))))
        .flatMap(
            found ->
                outageListing.answer(
                    request, query, latestFirst(cluster, found.getT2(), found.getT1())));
  }

  private Listing.Source<Outage> latestFirst(String cluster, Members members, Span period) {
    Roster roster = members.roster();
    return Position.source(
        Position.END,
        (below, limit) ->
            outages
                .page(cluster, members.numbers(), period, below, limit)
                .map(each -> each.downtime().of(roster.name(each.node()))),
        outage -> Position.text(outage.from(), roster.number(outage.node())));
  }

  private Mono<Span> period(String cluster, Query query) {
    return clusters.require(cluster).map(known -> Asked.span(query, known));
  }
}
