package org.jobverdict.service.incidents;

import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.jobs.JobSpans;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The incidents that a request's filters select, the latest start first. */
@Component
class IncidentLists {
  static final String PARAMETERS =
      "status reason node " + Period.PARAMETERS + " " + Listing.PARAMETERS;
  static final List<String> STATUSES =
      List.of(Incident.SUGGESTED, Incident.CONFIRMED, Incident.DISMISSED);

  private static final Pattern POSITION = Pattern.compile("(\\d{1,14}) (\\d{1,18})");
  private static final String PAGE =
      Incidents.SELECT
          + """
           and status = any(:statuses) and (cardinality(cast(:reasons as text[])) = 0 or reason = any(:reasons))
            and (cardinality(nodes) = 0 or cardinality(cast(:nodes as text[])) = 0
              or exists (select from unnest(nodes) node where (node in (select unnest(cast(:nodes as text[])))) is true))
            and began < :end and (ended is null or ended > :start or began >= :start)
            and (began, id) < (:time, :id)
          order by began desc, id desc limit :limit
          """;

  private final DatabaseClient database;
  private final Clusters clusters;
  private final Reasons reasons;

  IncidentLists(DatabaseClient database, Clusters clusters, Reasons reasons) {
    this.database = database;
    this.clusters = clusters;
    this.reasons = reasons;
  }

  /** Those with one of the usual statuses, unless the request names its own. */
  Mono<Listing.Source<Incident>> of(String cluster, Query query, List<String> usual) {
    List<String> named =
        query.all("status").stream().map(word -> Query.oneOf("status", word, STATUSES)).toList();
    List<String> nodes = JobSpans.hosts(query);
    return clusters
        .require(cluster)
        .delayUntil(found -> checkReasons(cluster, query.all("reason")))
        .map(
            found ->
                new Pages(
                    database,
                    cluster,
                    named.isEmpty() ? usual : named,
                    query.all("reason"),
                    nodes,
                    Period.of(query, found.zone())));
  }

  static String position(Instant from, long id) {
    return from.toEpochMilli() + " " + id;
  }

  private Mono<Void> checkReasons(String cluster, List<String> named) {
    return database
        .sql(
            """
            select named from unnest(cast(:named as text[])) named
            where named not in (select id from incident_reason)
              and not exists (select from incident where cluster = :cluster and reason = named)
            limit 1
            """)
        .bind("cluster", cluster)
        .bind("named", named.toArray(String[]::new))
        .map(row -> Cells.text(row, "named"))
        .one()
        .flatMap(reasons::unknown)
        .flatMap(why -> Mono.error(Refusal.badRequest("reason: " + why)));
  }

  private record Pages(
      DatabaseClient database,
      String cluster,
      List<String> statuses,
      List<String> reasons,
      List<String> nodes,
      Period period)
      implements Listing.Source<Incident> {

    @Override
    public Flux<Incident> after(@Nullable String position, int limit) {
      Instant time = period.end();
      long id = Long.MAX_VALUE;
      if (position != null) {
        Matcher parts = POSITION.matcher(position);
        if (!parts.matches()) {
          throw Listing.badCursor();
        }
        time = Instant.ofEpochMilli(Long.parseLong(parts.group(1)));
        id = Long.parseLong(parts.group(2));
      }
      return database
          .sql(PAGE)
          .bind("cluster", cluster)
          .bind("statuses", statuses.toArray(String[]::new))
          .bind("reasons", reasons.toArray(String[]::new))
          .bind("nodes", nodes.toArray(String[]::new))
          .bind("start", period.start())
          .bind("end", period.end())
          .bind("time", time)
          .bind("id", id)
          .bind("limit", limit)
          .map(Incidents::incident)
          .all();
    }

    @Override
    public String positionOf(Incident incident) {
      return position(incident.from(), incident.id());
    }
  }
}
