package org.jobverdict.service.incidents;

import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.clusters.Clusters;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.node.ObjectNode;

/**
 * People's changes to incidents. Each is one transaction with its history, its audit entry and the
 * marks of what must be worked out again, so neither a crash nor an import can come between them.
 */
@Component
class IncidentEdits {
  private final Clusters clusters;
  private final Incidents incidents;
  private final Reasons reasons;
  private final History history;
  private final AuditLog audit;
  private final List<IncidentListener> listeners;

  IncidentEdits(
      Clusters clusters,
      Incidents incidents,
      Reasons reasons,
      History history,
      AuditLog audit,
      List<IncidentListener> listeners) {
    this.clusters = clusters;
    this.incidents = incidents;
    this.reasons = reasons;
    this.history = history;
    this.audit = audit;
    this.listeners = listeners;
  }

  Mono<Incident> create(String cluster, String actor, Function<ZoneId, Particulars> body) {
    Mono<Incident> work =
        clusters.createdAndLocked(
            cluster,
            locked ->
                Mono.fromSupplier(() -> body.apply(locked.zone()))
                    .subscribeOn(Schedulers.parallel())
                    .delayUntil(said -> reasons.hold(said.reason()))
                    .flatMap(said -> incidents.insert(cluster, said, actor))
                    .delayUntil(
                        made ->
                            history
                                .record(
                                    made.id(),
                                    actor,
                                    "create",
                                    History.changes(null, made.particulars()))
                                .then(tell(made))));
    return audited(actor, "create", work);
  }

  Mono<Incident> change(
      String cluster,
      String id,
      String actor,
      Step step,
      BiFunction<Incident, ZoneId, Particulars> body) {
    Mono<Incident> work =
        clusters.locked(
            cluster,
            locked ->
                incidents
                    .require(cluster, id)
                    .publishOn(Schedulers.parallel())
                    .flatMap(
                        stored -> apply(stored, body.apply(stored, locked.zone()), actor, step)));
    return audited(actor, step.word(), work);
  }

  private Mono<Incident> apply(Incident stored, Particulars said, String actor, Step step) {
    String status = step.statusAfter(stored);
    boolean moves = !status.equals(stored.status());
    ObjectNode changes = History.changes(stored.particulars(), said);
    Set<String> edited = Set.copyOf(changes.propertyNames());
    if (moves) {
      changes.putObject("status").put("old", stored.status()).put("new", status);
    }
    if (changes.isEmpty()) {
      return Mono.just(stored);
    }
    boolean confirmed = status.equals(Incident.CONFIRMED);
    boolean matters = moves || !edited.equals(Set.of("description"));
    return (confirmed || edited.contains("reason") ? reasons.hold(said.reason()) : Mono.empty())
        .then(
            incidents.update(
                stored, status, said, confirmed && moves ? actor : stored.author(), edited))
        .delayUntil(after -> history.record(after.id(), actor, step.word(), changes))
        .delayUntil(after -> matters ? tell(stored).then(tell(after)) : Mono.empty());
  }

  private Mono<Void> tell(Incident incident) {
    return Flux.fromIterable(incident.confirmed() ? listeners : List.of())
        .concatMap(listener -> listener.changed(incident.cluster(), incident.particulars()))
        .then();
  }

  private Mono<Incident> audited(String actor, String action, Mono<Incident> work) {
    return audit.recording(
        actor,
        work,
        incident ->
            new AuditLog.Change(
                "incidents." + action,
                Long.toString(incident.id()),
                "%s on %s: %s".formatted(incident.reason(), incident.cluster(), incident.title())));
  }
}
