package org.jobverdict.service.incidents;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.service.nodes.NodeHistory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Points out what is allowed in an incident, but is probably not what its author meant. */
@Component
class IncidentWarnings {
  private static final int MAX_NAMED = 5;
  private static final Duration LONG_AFTER = Duration.ofHours(1);

  private final NodeHistory history;

  record SavedIncident(
      @JsonUnwrapped Incident incident,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings) {}

  IncidentWarnings(NodeHistory history) {
    this.history = history;
  }

  Mono<SavedIncident> about(Incident incident) {
    if (!incident.confirmed()) {
      return Mono.just(new SavedIncident(incident, List.of()));
    }
    return Flux.concat(unknownNodes(incident), noLength(incident), mostlyOver(incident))
        // The change is committed, and a failure here would make the client repeat it.
        .onErrorComplete()
        .collectList()
        .map(warnings -> new SavedIncident(incident, warnings));
  }

  private Mono<String> unknownNodes(Incident incident) {
    if (incident.nodes().isEmpty()) {
      return Mono.empty();
    }
    return history
        .names(incident.cluster())
        .filter(known -> !known.isEmpty())
        .map(known -> incident.nodes().stream().filter(node -> !known.contains(node)).toList())
        .filter(unknown -> !unknown.isEmpty())
        .map(
            unknown ->
                "nodes: no snapshot has named %s%s. Write a range as cn[01-04], and leave nodes out for the whole cluster."
                    .formatted(
                        unknown.stream().limit(MAX_NAMED).collect(Collectors.joining(",")),
                        unknown.size() > MAX_NAMED ? " and others" : ""));
  }

  private static Mono<String> noLength(Incident incident) {
    return incident.from().equals(incident.to())
        ? Mono.just(
            "to: it equals from, so the incident lasts no time. A date means that day's start.")
        : Mono.empty();
  }

  /** A suggestion lasts until its last node is back, and would excuse jobs on all the others. */
  private Mono<String> mostlyOver(Incident incident) {
    Instant to = incident.to();
    if (incident.rule() == null || to == null || incident.nodes().size() < 2) {
      return Mono.empty();
    }
    Set<String> nodes = new HashSet<>(incident.nodes());
    return history
        .outages(incident.cluster(), incident.from(), to)
        .filter(outage -> nodes.contains(outage.node()))
        .<Map<String, Instant>>collect(
            HashMap::new,
            (back, outage) ->
                back.putIfAbsent(outage.node(), Objects.requireNonNullElse(outage.to(), to)))
        .map(back -> back.values().stream().filter(to.minus(LONG_AFTER)::isAfter).sorted().toList())
        .filter(early -> 2 * early.size() > nodes.size())
        .map(
            early ->
                "to: %d of its %d nodes were back by %s, and it covers their later jobs too. Consider an earlier end."
                    .formatted(early.size(), nodes.size(), early.get(early.size() - 1)));
  }
}
