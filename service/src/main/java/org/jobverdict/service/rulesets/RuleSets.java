package org.jobverdict.service.rulesets;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.rules.InvalidRulesException;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.service.web.Refusal;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Versions of the rules, compiled. Which one is active is read from the database each time, so
 * publishing is one commit, and a batch of jobs is judged by exactly one version.
 */
@Component
public class RuleSets {
  private static final int KEPT = 8;

  private final Versions versions;
  private final Cache<String, RuleSet> compiled = Caffeine.newBuilder().maximumSize(KEPT).build();

  RuleSets(Versions versions) {
    this.versions = versions;
  }

  /** Compiles through the guard, on the calling thread; faults become a 422 that lists them. */
  public static RuleSet compile(RuleFiles files, String version) {
    try {
      return RuleSet.compile(files, version);
    } catch (InvalidRulesException e) {
      int more = e.errors().size() - 1;
      throw Refusal.unprocessable(e.errors().get(0) + (more == 0 ? "" : " (and " + more + " more)"))
          .with("errors", e.errors());
    }
  }

  /** A writer asks only once it holds the cluster's lock. */
  public Mono<RuleSet> active() {
    return versions.active().flatMap(this::numbered);
  }

  /** The rules that a stored verdict names, or the active ones if they were never a version. */
  public Mono<RuleSet> thatGave(String ruleSet) {
    return numbered(ruleSet).switchIfEmpty(active());
  }

  /** By its number, or "active". Fails with 404 if there is none. */
  public Mono<Version> require(String version) {
    return (version.equals("active") ? versions.active() : Mono.just(version))
        .flatMap(versions::find)
        .switchIfEmpty(
            Mono.error(
                () ->
                    Refusal.notFound(
                        "There is no version "
                            + BadRecordException.quote(version)
                            + " of the rules.")));
  }

  public Mono<RuleSet> compiled(Version version) {
    return Mono.fromSupplier(
            () -> compiled.get(version.version(), number -> compile(version.files(), number)))
        .subscribeOn(Schedulers.boundedElastic());
  }

  /**
   * The files are read in the caller's transaction: waiting for a second connection could deadlock.
   */
  private Mono<RuleSet> numbered(String version) {
    RuleSet ready = compiled.getIfPresent(version);
    return ready != null ? Mono.just(ready) : versions.find(version).flatMap(this::compiled);
  }
}
