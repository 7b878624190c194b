package org.jobverdict.service.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.time.temporal.TemporalAmount;
import java.util.List;
import org.jobverdict.facts.queue.Capacity;
import org.jobverdict.facts.queue.QueuePeriod;
import org.jobverdict.facts.queue.QueueReport;
import org.jobverdict.facts.queue.QueueText;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.nodes.NodeHistory;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@RestController
@Tag(name = "Statistics")
class QueueRoute {
  private static final String PARAMETERS = Period.PARAMETERS + " step nodes cores format";

  private final Clusters clusters;
  private final StoredQueue queue;
  private final NodeHistory history;

  QueueRoute(Clusters clusters, StoredQueue queue, NodeHistory history) {
    this.clusters = clusters;
    this.queue = queue;
    this.history = history;
  }

  @GetMapping("/api/v1/clusters/{cluster}/queue-report")
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "Waiting times, load and the jobs queued, running and completed over time")
  @Parameters(PARAMETERS)
  @Answers(schema = "QueueReport")
  Mono<ResponseEntity<byte[]>> report(@PathVariable String cluster, ServerHttpRequest request) {
    Query query = Query.of(request, PARAMETERS);
    Listing.Form form = Listing.Form.of(request, query);
    return clusters
        .require(cluster)
        .flatMap(found -> report(found, query))
        .onErrorMap(
            QueuePeriod.TooManyStepsException.class,
            e -> Refusal.badRequest(String.valueOf(e.getMessage())))
        .map(report -> answer(report, form));
  }

  private Mono<QueueReport> report(Cluster cluster, Query query) {
    Period bounds = Period.of(query, cluster.zone());
    if (bounds.start().equals(bounds.end())) {
      throw Refusal.badRequest(
          "to is left out, so this period is empty; for one day, give the next.");
    }
    QueuePeriod period = new QueuePeriod(bounds.from(), bounds.to(), step(query), cluster.zone());
    Capacity capacity = new Capacity(size(query, "nodes"), size(query, "cores"));
    return queue
        .tally(cluster.name(), period)
        .publishOn(Schedulers.parallel())
        .map(tally -> tally.finish(capacity))
        .flatMap(report -> withObservedNodes(cluster, report));
  }

  private Mono<QueueReport> withObservedNodes(Cluster cluster, QueueReport report) {
    Instant from = report.from();
    Instant to = report.to();
    if (report.capacity().nodes() != null || from == null || to == null) {
      return Mono.just(report);
    }
    return history
        .partitions(cluster.name(), from, to)
        .map(
            partitions ->
                (int) partitions.values().stream().flatMap(List::stream).distinct().count())
        .map(nodes -> nodes == 0 ? report : report.withNodes(nodes))
        .defaultIfEmpty(report);
  }

  private static @Nullable Integer size(Query query, String name) {
    return query.text(name) == null ? null : query.whole(name, 1, 1, Numbers.MAX_COUNT);
  }

  private static @Nullable TemporalAmount step(Query query) {
    String text = query.text("step");
    if (text == null) {
      return null;
    }
    try {
      return QueuePeriod.parseStep(text);
    } catch (IllegalArgumentException e) {
      throw Query.bad("step", text, String.valueOf(e.getMessage()));
    }
  }

  private static ResponseEntity<byte[]> answer(QueueReport report, Listing.Form form) {
    return switch (form) {
      case CSV -> answer(Listing.CSV, QueueText.csv(report, "\r\n"));
      case JSON -> answer(MediaType.APPLICATION_JSON, QueueText.json(report));
      case NDJSON -> answer(MediaType.APPLICATION_NDJSON, QueueText.json(report) + "\n");
    };
  }

  private static ResponseEntity<byte[]> answer(MediaType type, String body) {
    return ResponseEntity.ok().contentType(type).body(body.getBytes(UTF_8));
  }
}
