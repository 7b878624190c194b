package org.jobverdict.service.erasure;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Deletes the rows that are about a user, or renames and empties those that figures rest on. */
@Component
class OwnRows {
  private static final String JOBS =
      "(select cluster, id from job where cluster = any(array(select name from cluster)) and user_name = :user)";

  /**
   * What the user's tokens and logins are or were called, unless somebody else's is too. The audit
   * log describes each as "NAME as user USER".
   */
  private static final String ALIASES =
      """
      with credential as (select name collate "C", user_name from token union all select name, user_name from login)
      (select name from credential where user_name = :user
        union select left(detail, -length(' as user ' || :user)) from audit
        where action in ('tokens.create', 'logins.create') and right(detail, length(' as user ' || :user)) = ' as user ' || :user)
      except select name from credential where user_name is distinct from :user
      """;

  private static final List<String> STATEMENTS =
      List.of(
          "delete from token where user_name = :user",
          "delete from login where user_name = :user",
          "delete from console_session where user_name = :user or name = :user",
          "delete from account_leader where user_name = :user",
          "delete from opt_out where user_name = :user",
          "delete from attribute where kind = 'user' and subject = :user",
          "delete from attribute where kind = 'job' and (cluster, subject) in " + JOBS,
          "delete from episode where (cluster, job_id) in " + JOBS,
          """
          delete from job_event where (cluster, raw_id) in (
            select cluster, raw_id from job_event, regexp_split_to_table(message, '[\\r\\n]+') line
            where strpos(message, :user) > 0 and btrim(line) = 'SLURM_JOB_USER=' || :user)
          """,
          """
          update mail set user_name = :pseudonym, key = :pseudonym || ' ' || id, content = '{}', secret_content = null,
            address = null, subject = null, body = null, error = null,
            state = case state when 'waiting' then 'withdrawn' else state end
          where user_name = :user
          """,
          "update digest set user_name = :pseudonym, opt_out_hash = null where user_name = :user",
          // Advice may quote the job's name.
          """
          update action set user_name = :pseudonym, keep_hash = null,
            evidence = regexp_replace(evidence, '"advice":"([^"\\\\]|\\\\.)*"', '"advice":""')
          where user_name = :user
          """,
          """
          update dispute set user_name = :pseudonym, author = :pseudonym, comment = '', answer = null
          where user_name = :user
          """,
          "update consultation set user_name = :pseudonym, note = null where user_name = :user",
          """
          update audit set detail = :pseudonym || ' as user ' || :pseudonym
          where right(detail, length(' as user ' || :user)) = ' as user ' || :user
          """,
          """
          update audit set subject = :pseudonym
          where subject = any(:names) and split_part(action, '.', 1) in ('logins', 'sessions', 'mail-preferences')
          """,
          "update audit set actor = :pseudonym where actor = any(:names)");

  /** Where those who were staff have signed their work. */
  private static final List<String> SIGNATURES =
      Stream.of(
              "rule_set.author",
              "publication.author",
              "dispute.author",
              "dispute.decided_by",
              "incident.author",
              "incident_event.actor",
              "mail_template.edited_by",
              "policy_version.actor",
              "breaker.closed_by",
              "action_switch.changed_by",
              "consultation.author")
          .map(
              place ->
                  "update %s set %2$s = :pseudonym where %2$s = :user"
                      .formatted((Object[]) place.split("\\.")))
          .toList();

  private final DatabaseClient database;

  OwnRows(DatabaseClient database) {
    this.database = database;
  }

  /** Comes before the jobs are renamed, and gives how many rows it touched. */
  Mono<Long> erase(Person person) {
    return database
        .sql(ALIASES)
        .bind("user", person.name())
        .mapValue(String.class)
        .all()
        .startWith(person.name())
        .collectList()
        .map(
            names ->
                Map.<String, Object>of(
                    "user", person.name(),
                    "pseudonym", person.pseudonym(),
                    "names", names.toArray(String[]::new)))
        .flatMapMany(
            values ->
                Flux.fromIterable(STATEMENTS)
                    .concatWith(Flux.fromIterable(SIGNATURES))
                    .concatMap(sql -> run(sql, values)))
        .reduce(0L, Long::sum)
        // Nobody reads the monthly statistics of a pseudonym.
        .delayUntil(
            touched ->
                run(
                    "insert into opt_out values (:pseudonym)",
                    Map.of("pseudonym", person.pseudonym())));
  }

  private Mono<Long> run(String sql, Map<String, Object> values) {
    DatabaseClient.GenericExecuteSpec statement = database.sql(sql);
    for (Map.Entry<String, Object> value : values.entrySet()) {
      if (sql.contains(":" + value.getKey())) {
        statement = statement.bind(value.getKey(), value.getValue());
      }
    }
    return statement.fetch().rowsUpdated();
  }
}
