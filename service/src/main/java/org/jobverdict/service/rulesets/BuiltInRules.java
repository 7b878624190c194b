package org.jobverdict.service.rulesets;

import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.change.Merge;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.web.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Brings a release's built-in rules into the database: as the first version, or as a draft that
 * merges their changes with the site's own. Only an administrator changes the active rules.
 */
@Component
class BuiltInRules implements InitializingBean {
  private static final Logger LOG = LoggerFactory.getLogger(BuiltInRules.class);
  private static final String AUTHOR = "jobverdict";

  private final DatabaseClient database;
  private final StoredFiles files;
  private final Versions versions;
  private final RuleSets ruleSets;
  private final AuditLog audit;

  BuiltInRules(
      DatabaseClient database,
      StoredFiles files,
      Versions versions,
      RuleSets ruleSets,
      AuditLog audit) {
    this.database = database;
    this.files = files;
    this.versions = versions;
    this.ruleSets = ruleSets;
    this.audit = audit;
  }

  @Override
  public void afterPropertiesSet() {
    takeIn(RuleFiles.builtIn()).block();
    // The routes that mend the rules must come up even if the active ones do not compile.
    ruleSets
        .active()
        .doOnError(
            Refusal.class,
            fault -> LOG.error("The active rules cannot be used: {}", fault.getMessage()))
        .onErrorComplete(Refusal.class)
        .block();
  }

  /** Gives the new version; empty if these rules have been here before. */
  Mono<String> takeIn(RuleFiles builtIn) {
    Mono<String> work =
        versions
            .lock()
            .then(files.save(builtIn))
            .flatMap(this::addIfNew)
            .flatMap(
                id ->
                    versions
                        .active()
                        .flatMap(ruleSets::require)
                        .flatMap(active -> offer(active, id, builtIn))
                        .switchIfEmpty(Mono.defer(() -> first(id, builtIn))));
    return audit.recording(
        AUTHOR,
        work,
        version ->
            new AuditLog.Change("rules.built-in", version, "The built-in rules of this release"));
  }

  private Mono<Integer> addIfNew(String set) {
    return database
        .sql(
            """
            insert into built_in_rules (files) select cast(:set as jsonb)
            where not exists (select from built_in_rules where files = cast(:set as jsonb)) returning id
            """)
        .bind("set", set)
        .map(row -> Cells.of(row, 0, Integer.class))
        .one();
  }

  private Mono<String> first(int id, RuleFiles builtIn) {
    return versions
        .add(null, id, AUTHOR, "The built-in rules", builtIn)
        .delayUntil(version -> versions.publish(version, AUTHOR));
  }

  private Mono<String> offer(Version active, int id, RuleFiles builtIn) {
    return database
        .sql("select files::text from built_in_rules where id = :id")
        .bind("id", active.builtIn())
        .map(row -> Cells.of(row, 0, String.class))
        .one()
        .flatMap(files::load)
        .publishOn(Schedulers.boundedElastic())
        .map(earlier -> Merge.of(earlier, active.files(), builtIn))
        .flatMap(merge -> versions.add(active.version(), id, AUTHOR, message(merge), merge.files()))
        .doOnNext(
            draft ->
                LOG.info(
                    "This release changes the built-in rules. Draft {} offers the changes.",
                    draft));
  }

  private static String message(Merge merge) {
    return "The changes of this release to the built-in rules."
        + (merge.conflicts().isEmpty()
            ? ""
            : " These files clash with the site's edits, and stay as the site has them: "
                + String.join(", ", merge.conflicts()));
  }
}
