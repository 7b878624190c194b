package org.jobverdict.service.metrics;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Pattern;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.service.jobs.JobSpans;
import org.jobverdict.service.web.Query;

/**
 * What a request for series asks for.
 *
 * @param by node, core or gpu
 * @param nodes empty for all of the job's
 * @param skipped how many of those nodes earlier pages had
 */
record Chart(String name, String by, List<String> nodes, int points, int skipped) {
  static final String PARAMETERS = "name by node points skip";
  static final String BY_NODE = "node";

  private static final int USUAL_POINTS = 300;
  private static final int MOST_POINTS = 1000;
  private static final Pattern NAME = Pattern.compile("[\\w.:-]{1,100}");

  static Chart of(Query query) {
    String by = query.choice("by", BY_NODE, "core", "gpu");
    String name =
        requireNonNullElse(
            query.text("name"), by.equals("gpu") ? SeriesNames.GPU : SeriesNames.CPU);
    if (!NAME.matcher(name).matches()) {
      throw Query.bad("name", name, "is not the name of a series, such as cpu or gpu-memory-bytes");
    }
    if (!by.equals(BY_NODE) && by.equals("gpu") != name.startsWith(SeriesNames.GPU)) {
      throw Query.bad("name", name, "has no series by " + by + "; ask for it by node");
    }
    return new Chart(
        name,
        by,
        JobSpans.hosts(query),
        query.whole("points", USUAL_POINTS, 1, MOST_POINTS),
        query.whole("skip", 0, 0, Integer.MAX_VALUE));
  }
}
