package org.jobverdict.service.jobs;

import java.util.List;
import java.util.function.Function;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobRecord;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Puts cases together. Imports, evaluations and backtests all use it, which is why they agree. */
@Component
public class Cases {
  private final Attributes attributes;
  private final List<CircumstanceSource> sources;

  Cases(Attributes attributes, List<CircumstanceSource> sources) {
    this.attributes = attributes;
    this.sources = sources;
  }

  public Mono<Case> of(String cluster, StoredRun run) {
    JobRecord job = run.job();
    return maker(cluster, List.of(job)).map(maker -> maker.apply(job));
  }

  /** Looks these jobs up at once, and gives what makes the case of any of them, on any thread. */
  public Mono<Function<JobRecord, Case>> maker(String cluster, List<JobRecord> jobs) {
    return attributes
        .attachedTo(cluster, jobs)
        .<Function<JobRecord, Case>>map(
            attached -> job -> new Case(attached.addTo(job), Circumstances.NONE))
        .flatMap(
            plain ->
                Flux.fromIterable(sources)
                    .concatMap(source -> source.about(cluster, jobs))
                    .reduce(plain, Function::andThen));
  }
}
