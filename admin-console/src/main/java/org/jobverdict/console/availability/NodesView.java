package org.jobverdict.console.availability;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jobverdict.console.frame.Api;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.incidents.IncidentForm;
import org.jobverdict.console.incidents.NodeRanges;
import org.jobverdict.facts.text.PeriodBounds;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The nodes at one time. The grid's script reads them itself.
 *
 * @param latest the latest snapshot, unless all have expired
 */
public record NodesView(
    Counts total, List<Counts> partitions, List<Trouble> troubles, @Nullable Snapshot latest)
    implements Page {

  public static final int MOST_TROUBLES = 50;

  /** A node's state, and since when it holds. */
  public record Node(
      String node,
      String state,
      List<String> flags,
      boolean available,
      @Nullable String reason,
      Instant from) {

    String words() {
      return flags.isEmpty() ? state : state + ", " + String.join(", ", flags).replace('-', ' ');
    }
  }

  /** Unavailable nodes with the same state and reason, since the first of them has it. */
  public record Trouble(String state, @Nullable String reason, Instant since, List<String> nodes) {
    static Trouble of(List<Node> alike) {
      Node first = alike.stream().min(Comparator.comparing(Node::from)).orElseThrow();
      return new Trouble(
          first.words(), first.reason(), first.from(), alike.stream().map(Node::node).toList());
    }

    /** The form for an incident of these nodes; null if they do not fit an address. */
    public @Nullable Link form(Visit visit) {
      Link form = visit.under("/incidents/new").with("from", IncidentForm.time(visit, since));
      return NodeRanges.in(form, "nodes", nodes);
    }
  }

  static Mono<NodesView> of(Visit visit) {
    Api api = visit.api();
    // Without an end, counts stop with the last snapshot; a step this long gives just one.
    Link total =
        scoped(visit, "/node-counts")
            .with("from", at(visit))
            .with("to", PeriodBounds.LATEST)
            .with("step", "P366D")
            .with("limit", 1);
    return api.all(visit.under("/partitions").with("at", at(visit)), Counts.class)
        .collectList()
        .flatMap(
            partitions ->
                Mono.zip(
                        api.list(total, Counts.class),
                        troubles(visit),
                        api.list(visit.under("/snapshots").with("limit", 1), Snapshot.class))
                    .map(
                        all ->
                            new NodesView(
                                all.getT1().items().stream()
                                    .findFirst()
                                    .orElseThrow(
                                        () -> Refusal.badRequest("That time lies in the future.")),
                                partitions,
                                all.getT2(),
                                all.getT3().items().stream().findFirst().orElse(null))));
  }

  private static Mono<List<Trouble>> troubles(Visit visit) {
    return visit
        .api()
        .all(nodes(visit).plus("group", "down").plus("group", "other"), Node.class)
        .filter(node -> !node.available())
        .collect(
            Collectors.groupingBy(
                node -> List.of(node.words(), Objects.toString(node.reason(), ""))))
        .flatMapIterable(alike -> alike.values())
        .map(Trouble::of)
        .collectSortedList(
            Comparator.comparingInt((Trouble trouble) -> -trouble.nodes().size())
                .thenComparing(Trouble::since)
                .thenComparing(trouble -> trouble.nodes().get(0)));
  }

  /** The API's list of the nodes that the page is about. */
  public static Link nodes(Visit visit) {
    return scoped(visit, "/nodes").with("at", at(visit));
  }

  static Link scoped(Visit visit, String route) {
    return visit.passing(visit.under(route), "partition", "node");
  }

  private static String at(Visit visit) {
    return visit.query("at").isEmpty() ? visit.now().toString() : visit.query("at");
  }

  @Override
  public String template() {
    return "availability/nodes.jte";
  }
}
