package org.jobverdict.service.imports;

import static org.jobverdict.service.access.Role.INGEST;

import io.micrometer.core.instrument.MeterRegistry;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.sacct.ColumnHint;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.imports.Upload.ImportProblem;
import org.jobverdict.service.jobs.JobStore;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/**
 * Stores a job file. Each batch is a transaction of its own, so other writers take turns with a
 * long import; one that fails half-way is simply sent again.
 */
@RestController
@Tag(name = "Imports")
class ImportRoutes {
  private final Clusters clusters;
  private final Uploads uploads;
  private final JobStore store;
  private final MeterRegistry meters;

  /** {@code stored} counts the file's jobs, whether they were new or known. */
  record ImportResult(
      long stored,
      long rejected,
      List<ImportProblem> problems,
      List<ImportProblem> warnings,
      List<ColumnHint> hints) {}

  ImportRoutes(Clusters clusters, Uploads uploads, JobStore store, MeterRegistry meters) {
    this.clusters = clusters;
    this.uploads = uploads;
    this.store = store;
    this.meters = meters;
  }

  @PostMapping("/api/v1/clusters/{cluster}/imports")
  @Allow(INGEST)
  @Operation(
      summary = "Stores a job file, and answers once its jobs and their verdicts are committed",
      requestBody =
          @RequestBody(
              content = @Content(mediaType = "text/plain", schema = @Schema(type = "string"))))
  @Parameters(Uploads.PARAMETERS)
  Mono<ImportResult> importJobs(@PathVariable String cluster, ServerHttpRequest request) {
    Clusters.checkName(cluster);
    Query query = Query.of(request, Uploads.PARAMETERS);
    String named = query.text("timezone");
    ZoneId given = named == null ? null : Clusters.zone(named);
    return clusters
        .find(cluster)
        .map(known -> agreed(known, Objects.requireNonNullElse(given, known.zone())))
        .defaultIfEmpty(Objects.requireNonNullElse(given, Clusters.DEFAULT_ZONE))
        .flatMap(
            zone ->
                uploads.read(
                    request,
                    Uploads.options(query, cluster, zone),
                    upload -> store(cluster, zone, upload)));
  }

  private Mono<ImportResult> store(String cluster, ZoneId zone, Upload upload) {
    return upload
        .batches()
        .concatMap(batch -> store(cluster, zone, batch).thenReturn((long) batch.size()), 1)
        .reduce(0L, Long::sum)
        .doOnNext(stored -> count(stored, upload.rejected()))
        .map(
            stored ->
                new ImportResult(
                    stored,
                    upload.rejected(),
                    upload.problems(),
                    upload.warnings(),
                    upload.reader().hints()));
  }

  /** Another request may have set the zone since the file's times were read in it. */
  private Mono<Void> store(String name, ZoneId zone, List<JobRecord> batch) {
    return clusters.createdAndLocked(
        name,
        cluster -> {
          ZoneId agreed = agreed(cluster, zone);
          return (cluster.zoneSet() ? Mono.just(cluster) : clusters.setZone(name, agreed))
              .flatMap(zoned -> store.add(zoned, batch));
        });
  }

  /** The same job read in two zones would be stored as two runs. */
  private static ZoneId agreed(Cluster cluster, ZoneId zone) {
    if (cluster.zoneSet() && !cluster.zone().getRules().equals(zone.getRules())) {
      throw Refusal.conflict(
          "The times of cluster "
              + cluster.name()
              + " are in "
              + cluster.zone()
              + ", not "
              + zone
              + "; leave out timezone, or change the cluster's setting.");
    }
    return zone;
  }

  private void count(long stored, long rejected) {
    meters.counter("jobverdict.imports.stored").increment((double) stored);
    meters.counter("jobverdict.imports.rejected").increment((double) rejected);
  }
}
