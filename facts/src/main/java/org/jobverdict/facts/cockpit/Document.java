package org.jobverdict.facts.cockpit;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jobverdict.facts.json.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** The files of an archive. */
public enum Document {
  /** A job's meta.json. */
  META,
  /** Its data.json. */
  DATA,
  /** A cluster.json. */
  CLUSTER;

  private static final Pattern OBJECT = Pattern.compile("\\s*+\\{");
  private static final Pattern SCOPE =
      Pattern.compile(
          "\\s*+\\{\\s*+\"[^\"]*+\"\\s*+:\\s*+\\{\\s*+\""
              + "(?:node|socket|memoryDomain|core|hwthread|accelerator)\"\\s*+:\\s*+\\{");

  /** No other job format has two of these keys. */
  private static final Set<String> OF_META =
      Set.of("jobState", "subCluster", "numHwthreads", "numNodes", "startTime", "resources");

  /** Which of them a text begins, if any. */
  public static @Nullable Document of(String head) {
    if (!OBJECT.matcher(head).lookingAt()) {
      return null;
    }
    if (SCOPE.matcher(head).lookingAt()) {
      return DATA;
    }
    Set<String> keys = Keys.of(head);
    if (keys.contains("metricConfig") || keys.contains("subClusters")) {
      return CLUSTER;
    }
    return keys.stream().filter(OF_META::contains).count() >= 2 ? META : null;
  }

  /** Apart, so that the JSON parser is loaded only for JSON. */
  private static final class Keys {
    static Set<String> of(String head) {
      Set<String> keys = new HashSet<>();
      try (JsonParser parser = Json.MAPPER.createParser(head)) {
        parser.nextToken();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
          keys.add(key);
          parser.nextToken();
          parser.skipChildren();
        }
        return keys;
      } catch (JacksonException cutOff) {
        return keys;
      }
    }
  }
}
