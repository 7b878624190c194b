package org.jobverdict.service.prometheus;

import static org.jobverdict.service.settings.Requirements.require;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jobverdict.service.series.ValueKind;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * A site's own series.
 *
 * @param query a selector, whose samples are read as stored, or an expression with $nodes in it
 * @param min a value outside min and max, once scaled, is dropped
 * @param resolution how often an expression is evaluated
 */
record SiteQuery(
    String query,
    @Nullable String nodeLabel,
    @Nullable String partLabel,
    @Nullable String jobLabel,
    @DefaultValue("gauge") ValueKind kind,
    @DefaultValue("1") double scale,
    @DefaultValue("0") double min,
    @DefaultValue("1e18") double max,
    @DefaultValue("1m") Duration resolution) {
  private static final String NODES = "$nodes";

  SiteQuery {
    require(query != null, "query is missing");
    query = query.strip().replaceFirst("^([\\w:]+)\\{\\$nodes\\}$", "$1");
    require(
        query.contains(NODES) || PromQl.SELECTOR.matcher(query).matches(),
        "query must be a selector, or an expression with $nodes among each metric's matchers");
    require(
        Stream.of(nodeLabel, partLabel, jobLabel).allMatch(l -> l == null || PromQl.isLabel(l)),
        "node-label, part-label and job-label must be names of labels");
    require(Double.isFinite(scale) && scale != 0, "scale must be a number other than 0");
    require(min < max, "min must be under max");
    require(
        resolution.toSeconds() >= 1 && resolution.toSeconds() <= 600,
        "resolution must be from 1s to 10m, with its unit");
  }

  /** NaN for a value that cannot be true. */
  double value(double reading) {
    double value = reading * scale;
    return value >= min && value <= max ? value : Double.NaN;
  }

  /** The query for the samples of the last seconds, of the series that these matchers pick. */
  String over(String matchers, long seconds) {
    Matcher selector = PromQl.SELECTOR.matcher(query);
    if (selector.matches()) {
      String own = selector.group(2) == null ? "" : "," + selector.group(2);
      return selector.group(1) + "{" + matchers + own + "}[" + seconds + "s]";
    }
    // The line break ends a comment.
    return "("
        + query.replace(NODES, matchers)
        + "\n)["
        + seconds
        + "s:"
        + resolution.toSeconds()
        + "s]";
  }
}
