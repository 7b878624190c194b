package org.jobverdict.service.series;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jobverdict.service.series.SeriesRule.Definition;
import org.jobverdict.service.sources.ClusterSettings;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/** Which of a cluster's measurements become which series, and on which node. Immutable. */
public final class SeriesMapping {
  private static final String HOST = "host";
  private static final String SHORT_NAME = "(?![0-9.]+$)([^.]+)\\..*";

  /**
   * The section {@code series} of a cluster.
   *
   * @param nodePattern where it matches a host's name, its first group is the node's
   * @param metrics a site's own rules, which replace the presets of the same name
   */
  record Settings(
      @DefaultValue(HOST) String nodeTag,
      @DefaultValue(SHORT_NAME) String nodePattern,
      @DefaultValue List<Definition> metrics) {
    Settings {
      if (SeriesRule.pattern(nodePattern).matcher("").groupCount() < 1) {
        throw new IllegalArgumentException("node-pattern needs a group, as in (.*)-ib");
      }
    }
  }

  private final String nodeTag;
  private final Pattern nodePattern;
  private final List<SeriesRule> rules;
  private final Map<String, List<SeriesRule>> byMeasurement;

  private SeriesMapping(Settings settings) {
    nodeTag = settings.nodeTag();
    nodePattern = SeriesRule.pattern(settings.nodePattern());
    Set<String> own = settings.metrics().stream().map(Definition::name).collect(Collectors.toSet());
    rules =
        Stream.concat(
                settings.metrics().stream(),
                Presets.all().filter(preset -> !own.contains(preset.name())))
            .map(SeriesRule::new)
            .toList();
    byMeasurement =
        rules.stream().collect(Collectors.groupingBy(rule -> rule.definition().measurement()));
  }

  public static SeriesMapping presets() {
    return new SeriesMapping(new Settings(HOST, SHORT_NAME, List.of()));
  }

  /** The mapping of any cluster, by its name. Throws at once if a setting is wrong. */
  public static Function<String, SeriesMapping> configured(Environment configuration) {
    Map<String, SeriesMapping> own = new HashMap<>();
    ClusterSettings.bind(configuration, "series", Settings.class)
        .forEach((cluster, settings) -> own.put(cluster, new SeriesMapping(settings)));
    SeriesMapping presets = presets();
    return cluster -> own.getOrDefault(cluster, presets);
  }

  /** The tag that names the host. */
  public String nodeTag() {
    return nodeTag;
  }

  /** The node that a host is: by default its name without the domain. */
  public String node(String host) {
    Matcher match = nodePattern.matcher(host);
    return match.matches() && match.group(1) != null ? match.group(1) : host;
  }

  public List<SeriesRule> rules() {
    return rules;
  }

  public List<SeriesRule> rules(String measurement) {
    return byMeasurement.getOrDefault(measurement, List.of());
  }
}
