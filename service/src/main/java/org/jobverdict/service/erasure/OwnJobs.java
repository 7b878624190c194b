package org.jobverdict.service.erasure;

import static org.jobverdict.service.erasure.Mentions.JSON;

import java.util.List;
import org.jobverdict.service.database.Cells;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes the personal parts out of a user's runs. They are not judged again, so every figure stays,
 * and the triggers move the user's sums to the pseudonym.
 */
@Component
class OwnJobs {
  private static final int PAGE = 500;
  private static final int PAGE_BYTES = 8 << 20;

  /** The service's own attributes are times that judging needs. */
  private static final String OWN_ATTRIBUTES = "jobverdict.";

  private static final String NEXT =
      """
      select * from (
        select *, sum(octet_length(records)) over (rows between unbounded preceding and 1 preceding) as before
        from (select id, run, listed_at, records, verdict from job
          where cluster = :cluster and user_name = :user and listed_at >= cast(:since as timestamptz)
          order by listed_at, id, run limit %d) page) sized
      where coalesce(before, 0) < %d order by listed_at
      """
          .formatted(PAGE, PAGE_BYTES);

  /** A run keeps its account's attributes, and the words by which lists find those. */
  private static final String WRITE =
      """
      with erased as (
        select id, run, next.records, next.verdict, cast(kept as jsonb) || coalesce((
          select jsonb_object_agg(key, value) from attribute
          where attribute.cluster = job.cluster and kind = 'account' and subject = job.account), '{}') as attributes
        from unnest(cast(:ids as text[]), cast(:runs as integer[]), cast(:records as text[]),
          cast(:verdicts as text[]), cast(:kept as text[])) next (id, run, records, verdict, kept)
        join job using (id, run) where cluster = :cluster)
      update job set user_name = :pseudonym, records = erased.records, verdict = erased.verdict, attributes = erased.attributes,
        words = array(select word from unnest(words) word where word not like 'attribute %')
          || array(select 'attribute ' || md5(key || ':' || value) from jsonb_each_text(erased.attributes))
      from erased where cluster = :cluster and job.id = erased.id and job.run = erased.run
      """;

  private record Run(String id, int run, String listedAt, String records, String verdict) {}

  private record Erased(String id, int run, String records, String verdict, String attributes) {}

  private final DatabaseClient database;

  OwnJobs(DatabaseClient database) {
    this.database = database;
  }

  /** Gives the number of runs. The caller holds the locks of the clusters. */
  Mono<Long> erase(Person person) {
    return database
        .sql("select name from cluster")
        .mapValue(String.class)
        .all()
        .collectList()
        .flatMapMany(Flux::fromIterable)
        .concatMap(
            cluster ->
                erasePage(person, cluster, "-infinity")
                    .expand(page -> erasePage(person, cluster, page.get(page.size() - 1).listedAt)))
        .reduce(0L, (sum, page) -> sum + page.size());
  }

  /** Empty if no run is left. The time only saves stepping over the rows that were replaced. */
  private Mono<List<Run>> erasePage(Person person, String cluster, String since) {
    return database
        .sql(NEXT)
        .bind("cluster", cluster)
        .bind("user", person.name())
        .bind("since", since)
        .map(
            row ->
                new Run(
                    Cells.text(row, "id"),
                    Cells.number(row, "run"),
                    Cells.time(row, "listed_at").toString(),
                    Cells.text(row, "records"),
                    Cells.text(row, "verdict")))
        .all()
        .collectList()
        .filter(page -> !page.isEmpty())
        .publishOn(Schedulers.parallel())
        .delayUntil(
            page -> write(person, cluster, page.stream().map(run -> erased(person, run)).toList()));
  }

  private Mono<Void> write(Person person, String cluster, List<Erased> runs) {
    return database
        .sql(WRITE)
        .bind("cluster", cluster)
        .bind("pseudonym", person.pseudonym())
        .bind("ids", runs.stream().map(Erased::id).toArray(String[]::new))
        .bind("runs", runs.stream().map(Erased::run).toArray(Integer[]::new))
        .bind("records", runs.stream().map(Erased::records).toArray(String[]::new))
        .bind("verdicts", runs.stream().map(Erased::verdict).toArray(String[]::new))
        .bind("kept", runs.stream().map(Erased::attributes).toArray(String[]::new))
        .then();
  }

  private static Erased erased(Person person, Run run) {
    ObjectNode verdict = (ObjectNode) JSON.readTree(run.verdict());
    verdict.put("user", person.pseudonym()).putNull("name");
    // Advice may quote the job's name, and has nobody left to advise.
    verdict.findParents("advice").forEach(finding -> ((ObjectNode) finding).put("advice", ""));
    JsonNode records = JSON.readTree(run.records());
    ObjectNode kept = JSON.createObjectNode();
    for (JsonNode each : records) {
      ObjectNode record = (ObjectNode) each;
      record.remove(List.of("user", "name", "commandLine", "script"));
      if (record.path("reservation").asString("").contains(person.name())) {
        record.remove("reservation");
      }
      ObjectNode attributes = record.withObjectProperty("attributes");
      attributes
          .retain(
              attributes.propertyNames().stream()
                  .filter(key -> key.startsWith(OWN_ATTRIBUTES))
                  .toList())
          .put(ErasedCases.PSEUDONYM, person.pseudonym())
          .set(ErasedCases.OUTCOME, verdict.required("outcome"));
      kept.setAll(attributes);
    }
    return new Erased(
        run.id(),
        run.run(),
        JSON.writeValueAsString(records),
        JSON.writeValueAsString(verdict),
        JSON.writeValueAsString(kept));
  }
}
