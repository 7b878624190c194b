package org.jobverdict.service.sources;

import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.settings.SettingException;
import org.jobverdict.service.settings.StrictBinder;
import org.jobverdict.service.web.Refusal;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.core.env.Environment;

/**
 * Reads {@code jobverdict.clusters.NAME.SECTION}. Every method throws a {@link SettingException} at
 * an unknown key or a bad value.
 */
public final class ClusterSettings {
  private static final ConfigurationPropertyName ROOT =
      ConfigurationPropertyName.of("jobverdict.clusters");
  private static final int NAME = 2;
  private static final int SECTION = 3;
  private static final List<String> SECTIONS =
      List.of("timezone", "slurm", "rabbitmq", "prometheus", "influxdb", "topology", "series");

  private ClusterSettings() {}

  /**
   * The section of each cluster that has it, by the cluster's name and in that order. The type is a
   * record, whose constructor may throw an IllegalArgumentException, or a plain value.
   */
  public static <T> Map<String, T> bind(Environment configuration, String section, Class<T> type) {
    Map<String, T> bound = new TreeMap<>();
    clusters(configuration)
        .forEach(
            (key, name) -> {
              T settings = StrictBinder.bindIfGiven(configuration, key.append(section), type);
              if (settings != null) {
                bound.put(name, settings);
              }
            });
    return Collections.unmodifiableMap(bound);
  }

  /** The zones of the clusters that are given one. */
  public static Map<String, ZoneId> zones(Environment configuration) {
    Map<String, ZoneId> zones = new TreeMap<>();
    bind(configuration, "timezone", String.class)
        .forEach(
            (cluster, zone) -> {
              try {
                zones.put(cluster, Clusters.zone(zone.strip()));
              } catch (Refusal e) {
                throw new SettingException(
                    ROOT + "." + cluster + ".timezone",
                    String.valueOf(e.getMessage()).replaceFirst("^timezone: ", ""));
              }
            });
    return zones;
  }

  /** The names of the clusters that have the section. */
  static List<String> having(Environment configuration, String section) {
    return clusters(configuration).entrySet().stream()
        .filter(
            cluster ->
                !StrictBinder.keys(configuration, cluster.getKey().append(section)).isEmpty())
        .map(Map.Entry::getValue)
        .toList();
  }

  private static Map<ConfigurationPropertyName, String> clusters(Environment configuration) {
    Map<ConfigurationPropertyName, String> names = new LinkedHashMap<>();
    // Variables cannot spell every name, and they outrank files, so the last spelling is taken.
    for (List<ConfigurationPropertyName> keys : StrictBinder.keysBySource(configuration, ROOT)) {
      Map<ConfigurationPropertyName, String> ofSource = new LinkedHashMap<>();
      for (ConfigurationPropertyName key : keys) {
        if (key.getNumberOfElements() > NAME) {
          String name = check(key);
          String other = ofSource.put(key.chop(SECTION), name);
          if (other != null && !other.equals(name)) {
            throw new SettingException(
                key.toString(),
                "the names %s and %s cannot be told apart in settings; rename one"
                    .formatted(other, name));
          }
        }
      }
      names.putAll(ofSource);
    }
    return names;
  }

  private static String check(ConfigurationPropertyName key) {
    String name = key.getElement(NAME, Form.ORIGINAL);
    String section =
        key.getNumberOfElements() > SECTION ? key.getElement(SECTION, Form.UNIFORM) : "";
    if (!SECTIONS.contains(section)) {
      throw new SettingException(
          key.toString(),
          "after a cluster's name comes one of "
              + String.join(", ", SECTIONS)
              + "."
              + Spelling.suggestion(section, SECTIONS));
    }
    try {
      Clusters.checkName(name);
    } catch (Refusal e) {
      throw new SettingException(key.toString(), String.valueOf(e.getMessage()));
    }
    return name;
  }
}
