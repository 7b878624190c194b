package org.jobverdict.service.incidents;

import static org.jobverdict.facts.incident.Correlation.OUTAGE_MARGIN;

import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jobverdict.facts.incident.Correlation;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.service.jobs.Case;
import org.jobverdict.service.jobs.CircumstanceSource;
import org.jobverdict.service.nodes.NodeHistory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Shows rules the incidents and outages around jobs, with two queries for a whole batch. */
@Component
class JobCircumstances implements CircumstanceSource {
  private final Incidents incidents;
  private final NodeHistory nodes;

  JobCircumstances(Incidents incidents, NodeHistory nodes) {
    this.incidents = incidents;
    this.nodes = nodes;
  }

  @Override
  public Mono<UnaryOperator<Case>> about(String cluster, List<JobRecord> jobs) {
    LongSummaryStatistics runs = new LongSummaryStatistics();
    LongSummaryStatistics ends = new LongSummaryStatistics();
    for (JobRecord job : jobs) {
      long elapsed = Objects.requireNonNullElse(job.elapsedSeconds(), 0L);
      Instant start = job.start();
      Instant end = job.endedAt();
      if (start != null) {
        runs.accept(start.getEpochSecond());
        runs.accept(start.getEpochSecond() + elapsed);
      }
      if (end != null) {
        ends.accept(end.getEpochSecond());
        runs.accept(end.getEpochSecond() - elapsed);
      }
    }
    runs.combine(ends);
    if (runs.getCount() == 0) {
      return Mono.just(UnaryOperator.identity());
    }
    Mono<List<Outage>> outages =
        ends.getCount() == 0
            ? Mono.just(List.of())
            : nodes
                .suddenOutages(
                    cluster, first(ends).minus(OUTAGE_MARGIN), beyond(ends).plus(OUTAGE_MARGIN))
                .collectList();
    return incidents
        .confirmed(cluster, first(runs), beyond(runs))
        .collectList()
        .zipWhen(found -> outages, Correlation::of)
        .map(
            correlation ->
                each -> new Case(each.job(), correlation.addTo(each.circumstances(), each.job())));
  }

  private static Instant first(LongSummaryStatistics seconds) {
    return Instant.ofEpochSecond(seconds.getMin());
  }

  private static Instant beyond(LongSummaryStatistics seconds) {
    return Instant.ofEpochSecond(seconds.getMax() + 1);
  }
}
