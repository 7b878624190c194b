package org.jobverdict.service.jobs;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.service.access.Visible;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Query;
import org.springframework.r2dbc.core.DatabaseClient;

/** Which jobs a request means, as SQL. It always keeps to those that the caller may see. */
final class JobFilter {
  static final String PARAMETERS =
      "id user account partition state outcome conclusion matched tag node incident indicator metric attribute";

  private static final String NUMBER = "(\\d{1,20}(?:\\.\\d{1,20})?)?";
  private static final Pattern RANGE =
      Pattern.compile("([^:]+)(?::" + NUMBER + "\\.\\." + NUMBER + ")?");
  private static final List<String> STATES =
      Arrays.stream(JobState.values()).map(JobState::name).toList();
  private static final List<String> OUTCOMES =
      Arrays.stream(Outcome.values()).map(Outcome::word).toList();

  private final String condition;
  private final Map<String, Object> values;

  private JobFilter(String condition, Map<String, Object> values) {
    this.condition = condition;
    this.values = values;
  }

  static JobFilter of(String cluster, Visible visible) {
    Map<String, Object> values = new LinkedHashMap<>(visible.values());
    values.put("cluster", cluster);
    return new JobFilter("job.cluster = :cluster and " + visible.condition(), values);
  }

  /** Narrowed by a condition with one question mark for each value. */
  JobFilter and(String sql, Object... given) {
    Map<String, Object> all = new LinkedHashMap<>(values);
    String bound = sql;
    for (Object value : given) {
      String name = "v" + all.size();
      all.put(name, value);
      bound = bound.replaceFirst("\\?", ":" + name);
    }
    return new JobFilter(condition + " and " + bound, all);
  }

  /** Narrowed by the request's {@link #PARAMETERS}. */
  JobFilter and(Query query) {
    JobFilter filter =
        anyOf("user_name", query.all("user"))
            .anyOf("account", query.all("account"))
            .withWords("&&", Words.PARTITION, query.all("partition"))
            .withWords("&&", Words.CONCLUSION, query.all("conclusion"))
            .withWords("&&", Words.STATE, among(query, "state", STATES))
            .withWords("&&", Words.OUTCOME, among(query, "outcome", OUTCOMES))
            .withWords("@>", Words.MATCHED, query.all("matched"))
            .withWords("@>", Words.TAG, query.all("tag"))
            .withList("nodes &&", JobSpans.hosts(query));
    List<String> states = query.all("state");
    if (!states.isEmpty() && states.stream().allMatch("RUNNING"::equalsIgnoreCase)) {
      // The test of an index, without which a few running jobs are sought among all.
      filter = filter.and("running");
    }
    String id = query.text("id");
    if (id != null) {
      filter = filter.withId(id);
    }
    String incident = query.text("incident");
    if (incident != null) {
      if (NewestFirst.parse(incident) == 0) {
        throw Query.bad("incident", incident, "is not the id of an incident");
      }
      filter = filter.and(JobSpans.hitBy(NewestFirst.parse(incident)));
    }
    for (String range : query.all("indicator")) {
      filter =
          filter
              .withWords("@>", Words.INDICATOR, List.of(range.split(":", -1)[0]))
              .inRange("indicator", range);
    }
    for (String range : query.all("metric")) {
      filter = filter.inRange("metric", range);
    }
    for (String pair : query.all("attribute")) {
      if (pair.indexOf(':') < 1) {
        throw Query.bad("attribute", pair, "is not a name and a value, such as project:p7");
      }
    }
    return filter.withWords("@>", Words.ATTRIBUTE, query.all("attribute"));
  }

  DatabaseClient.GenericExecuteSpec select(
      DatabaseClient database, String columns, String order, int limit) {
    String rest = " from job where " + condition + " order by " + order + " limit " + limit;
    return database
        .sql(
            limit == 1
                ? "select " + columns + rest
                : PageBytes.limit(columns, "select *, " + PageBytes.SIZE + rest, order))
        .bindValues(values);
  }

  /** Without the subquery, the planner would hope to find them among the newest jobs. */
  private JobFilter withId(String id) {
    // In byte order, ` follows _ and a comma follows +. The last test is that of an index.
    String test =
        "(id = ? or (id > ? and id < ?) or (id > ? and id < ?) or (id ~ '[_+]' and"
            + " substring(records from '\"rawId\":\"([0-9]+)\"') = ?))";
    Object[] given = {id, id + "_", id + "`", id + "+", id + ",", id};
    return and(test, given)
        .and(
            "id = any(array(select id from job where cluster = :cluster and " + test + "))", given);
  }

  private static List<String> among(Query query, String parameter, List<String> allowed) {
    return query.all(parameter).stream()
        .map(value -> Query.oneOf(parameter, value, allowed))
        .toList();
  }

  private JobFilter withWords(String operator, Words kind, List<String> given) {
    return withList("words " + operator, given.stream().map(kind::word).toList());
  }

  /** With plain equality, an index on the column also gives the order. */
  private JobFilter anyOf(String column, List<String> given) {
    String[] words = given.toArray(String[]::new);
    return switch (words.length) {
      case 0 -> this;
      case 1 -> and(column + " = ?", words[0]);
      default -> and(column + " = any(?)", (Object) words);
    };
  }

  private JobFilter withList(String test, List<String> items) {
    return items.isEmpty()
        ? this
        : and(test + " cast(? as text[])", (Object) items.toArray(String[]::new));
  }

  private JobFilter inRange(String parameter, String text) {
    Matcher range = RANGE.matcher(text);
    if (!range.matches()) {
      throw Query.bad(
          parameter,
          text,
          "is not a name with an optional range, such as name:0.5..1 or name:..10");
    }
    double low = range.group(2) == null ? -Double.MAX_VALUE : Double.parseDouble(range.group(2));
    double high = range.group(3) == null ? Double.MAX_VALUE : Double.parseDouble(range.group(3));
    if (parameter.equals("indicator") && (low > 1 || (range.group(3) != null && high > 1))) {
      throw Query.bad(
          parameter, text, "goes past 1, the highest level; try a range such as 0.5..1");
    }
    if (low > high) {
      throw Query.bad(parameter, text, "has a range that runs backwards");
    }
    // The planner takes a bare range to be rare, and would then sort all jobs with an indicator.
    return and(
        "coalesce(cast(" + parameter + "s ->> ? as float8) between ? and ?, false)",
        range.group(1),
        low,
        high);
  }
}
