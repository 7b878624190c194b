package org.jobverdict.service.jobs;

import java.util.List;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.service.web.Query;

/** Conditions on when and where a row of the table {@code job} ran. Arguments are SQL too. */
public final class JobSpans {
  /** A running job lasts as long as its record says. Null for one that never started. */
  public static final String END =
      "coalesce(job.ended_at, job.started_at + coalesce(job.elapsed_seconds, 0) * interval '1 second')";

  private JobSpans() {}

  /** The nodes that a request's parameter {@code node} names. */
  public static List<String> hosts(Query query) {
    String list = String.join(",", query.all("node"));
    try {
      return list.isEmpty() ? List.of() : HostList.expand(list);
    } catch (IllegalArgumentException e) {
      throw Query.bad("node", list, String.valueOf(e.getMessage()));
    }
  }

  /** It shares time with an incident, by the same terms as {@code Correlation}. */
  public static String sharingTime(String from, String to) {
    return touching(from, to)
        + " and (%1$s < %3$s and %2$s > job.started_at or %3$s <= %2$s and job.state is distinct from 'COMPLETED')"
            .formatted(from, to, END);
  }

  /** The test holds for one of its nodes, as {@code node}. */
  public static String onNode(String test) {
    // "is true" keeps a subquery in the test from becoming a join, so it is hashed once for all
    // jobs.
    return "exists (select from unnest(job.nodes) node where (" + test + ") is true)";
  }

  /** It ran at some time of the period. The first three terms are each an index's. */
  public static String touching(String from, String to) {
    return """
        (job.listed_at between %1$s and cast(%2$s as timestamptz) + interval '24 hours'
          or job.ended_at - job.started_at > interval '24 hours' and job.listed_at >= %1$s
          or job.ended_at is null and job.started_at is not null)
        and job.started_at <= %2$s and %3$s >= %1$s
        """
        .formatted(from, to, END);
  }

  /** It shares time and nodes with that incident or suggestion of the cluster {@code :cluster}. */
  static String hitBy(long incident) {
    String its =
        "(select %s from incident where cluster = :cluster and status <> 'deleted' and id = "
            + incident
            + ")";
    return "%s and (%s or %s)"
        .formatted(
            sharingTime(its.formatted("began"), its.formatted("coalesce(ended, 'infinity')")),
            its.formatted("cardinality(nodes) = 0"),
            onNode("node in " + its.formatted("unnest(nodes)")));
  }
}
