package org.jobverdict.service.jobs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Runs;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.jobs.Judging.Candidate;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Adds records to the stored jobs. A run keeps its sources' records, not only their merger, so the
 * outcome is the same for any order of arrival and any repetition.
 */
@Component
public class JobStore {
  private final JobRows rows;
  private final Judging judging;
  private final WaitingRanges ranges;
  private final List<RecordListener> listeners;

  private record Plan(List<Candidate> candidates, List<StoredRun> surplus) {}

  JobStore(JobRows rows, Judging judging, WaitingRanges ranges, List<RecordListener> listeners) {
    this.rows = rows;
    this.judging = judging;
    this.ranges = ranges;
    this.listeners = listeners;
  }

  /** Merges, judges and writes. The caller holds the cluster's lock. */
  public Mono<Void> add(Cluster cluster, List<JobRecord> records) {
    Map<String, List<JobRecord>> byId = new LinkedHashMap<>();
    records.forEach(
        record -> byId.computeIfAbsent(record.id(), id -> new ArrayList<>()).add(record));
    return rows.sizes(cluster.name(), byId.keySet())
        .flatMapMany(
            sizes ->
                Flux.fromIterable(parts(byId, sizes))
                    .concatMap(
                        part ->
                            add(
                                cluster,
                                part,
                                part.keySet().stream().filter(sizes::containsKey).toList())))
        .then(ranges.dropReplaced(cluster.name(), byId.keySet()));
  }

  /** Short records may arrive for jobs whose stored ones are long. */
  private static List<Map<String, List<JobRecord>>> parts(
      Map<String, List<JobRecord>> byId, Map<String, Long> storedBytes) {
    List<Map<String, List<JobRecord>>> parts = new ArrayList<>();
    long bytes = PageBytes.MAX;
    for (Map.Entry<String, List<JobRecord>> job : byId.entrySet()) {
      if (bytes >= PageBytes.MAX) {
        parts.add(new LinkedHashMap<>());
        bytes = 0;
      }
      parts.get(parts.size() - 1).put(job.getKey(), job.getValue());
      bytes += storedBytes.getOrDefault(job.getKey(), 0L);
    }
    return parts;
  }

  private Mono<Long> add(Cluster cluster, Map<String, List<JobRecord>> byId, List<String> known) {
    return (known.isEmpty() ? Flux.<StoredRun>empty() : rows.withIds(cluster.name(), known))
        .collectList()
        .publishOn(Schedulers.parallel())
        .map(stored -> plan(byId, stored))
        .flatMap(
            plan ->
                rows.delete(cluster.name(), plan.surplus())
                    .then(tell(cluster, plan))
                    .then(judging.judge(cluster, plan.candidates(), Judging.Occasion.NEWS)));
  }

  private Mono<Void> tell(Cluster cluster, Plan plan) {
    List<JobRecord> runs = plan.candidates().stream().map(Candidate::job).toList();
    return Flux.fromIterable(listeners)
        .concatMap(listener -> listener.stored(cluster.name(), runs))
        .then();
  }

  private static Plan plan(Map<String, List<JobRecord>> arrived, List<StoredRun> stored) {
    Map<String, Map<Integer, StoredRun>> storedById = new HashMap<>();
    stored.forEach(
        run -> storedById.computeIfAbsent(run.id(), id -> new HashMap<>()).put(run.run(), run));
    Plan plan = new Plan(new ArrayList<>(), new ArrayList<>());
    arrived.forEach(
        (id, records) -> {
          Map<Integer, StoredRun> before = storedById.getOrDefault(id, new HashMap<>());
          List<JobRecord> all = new ArrayList<>(records);
          before.values().forEach(run -> all.addAll(run.records()));
          List<List<JobRecord>> runs = Runs.group(ReportedRuns.settle(all));
          for (int run = 0; run < runs.size(); run++) {
            plan.candidates()
                .add(Candidate.of(run, Runs.essential(runs.get(run)), before.remove(run)));
          }
          // A new record can show that two runs were one.
          plan.surplus().addAll(before.values());
        });
    return plan;
  }
}
