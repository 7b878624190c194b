package org.jobverdict.service.erasure;

import java.util.List;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.policies.Policies;
import org.jobverdict.service.web.Refusal;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Erases a user in one transaction, under the locks of all clusters. */
@Component
class Erasures {
  /**
   * What was done.
   *
   * @param jobs the runs that now bear the pseudonym
   * @param ruleVersions those whose files name the user, and still do
   */
  record Erasure(String pseudonym, long jobs, List<String> ruleVersions) {}

  private final DatabaseClient database;
  private final AuditLog audit;
  private final OwnJobs jobs;
  private final OwnRows rows;
  private final Mentions mentions;

  Erasures(DatabaseClient database, AuditLog audit, OwnJobs jobs, OwnRows rows, Mentions mentions) {
    this.database = database;
    this.audit = audit;
    this.jobs = jobs;
    this.rows = rows;
    this.mentions = mentions;
  }

  Mono<Erasure> erase(String user, String actor) {
    if (user.equals(actor)) {
      throw Refusal.conflict("The audit log would name you; have another administrator erase you.");
    }
    Person person = new Person(user);
    // Searching the snapshots is slow, and needs no lock.
    return refuseStaff(user)
        .then(refuseWatched(user))
        .then(mentions.snapshots(person))
        .flatMap(
            snapshots ->
                audit.recording(
                    actor,
                    erase(person, snapshots),
                    done ->
                        new AuditLog.Change(
                            "users.erase", done.pseudonym(), "Jobs: " + done.jobs())));
  }

  private Mono<Erasure> erase(Person person, List<Long> snapshots) {
    return database
        .sql("select name from cluster order by name for no key update")
        .then()
        .then(rows.erase(person))
        .zipWhen(touched -> jobs.erase(person))
        // A mistyped name must not be taken for done, nor rewrite texts in which it is a mere word.
        .filter(counts -> counts.getT1() + counts.getT2() > 0)
        .switchIfEmpty(
            Mono.error(() -> Refusal.notFound("Nothing is stored about a user of that name.")))
        .delayUntil(counts -> mentions.erase(person, snapshots))
        .zipWhen(
            counts -> mentions.ruleVersions(person),
            (counts, versions) -> new Erasure(person.pseudonym(), counts.getT2(), versions));
  }

  /** The job would return under the user's name at the next poll, no longer exempt or kept. */
  private Mono<Void> refuseWatched(String user) {
    return database
        .sql(
            """
            select 'job ' || id || ' on ' || cluster from job where running and user_name = :user
              and %s limit 1
            """
                .formatted(Policies.ANY_ARMED))
        .bind("user", user)
        .mapValue(String.class)
        .first()
        .flatMap(
            job ->
                Mono.error(
                    Refusal.conflict(
                        "A policy is armed and the user's "
                            + job
                            + " is running, which would lose any exemption; erase after its end.")));
  }

  /** Erasing a user called admin or portal must lock nobody out. */
  private Mono<Void> refuseStaff(String user) {
    return database
        .sql(
            "select role from login where name = :user and role <> 'user' union select role from token where name = :user and role <> 'user'")
        .bind("user", user)
        .mapValue(String.class)
        .first()
        .flatMap(
            role ->
                Mono.error(
                    Refusal.conflict(
                        "A login or token of the role "
                            + role
                            + " has that name; delete it first.")));
  }
}
