package org.jobverdict.service.settings;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Checks the keys of a site's files that are not ours, such as server.port, against the lists that
 * Spring's jars hold. Variables are left alone, since most belong to other programs.
 */
final class SpringKeys {
  private static final ConfigurationPropertyName OURS = ConfigurationPropertyName.of("jobverdict");

  private final List<ConfigurationPropertyName> known = new ArrayList<>(List.of(OURS));

  /** Maps and lists, which take any key beneath them. */
  private final List<ConfigurationPropertyName> open = new ArrayList<>(List.of(OURS));

  private SpringKeys() {}

  static void check(Environment configuration) {
    List<ConfigurationPropertyName> keys =
        ((ConfigurableEnvironment) configuration)
            .getPropertySources().stream()
                .filter(source -> !source.getName().contains("class path resource"))
                .flatMap(
                    source ->
                        source instanceof OriginTrackedMapPropertySource file
                            ? Stream.of(file.getPropertyNames())
                            : Stream.empty())
                .map(key -> ConfigurationPropertyName.adapt(key, '.'))
                .filter(key -> !OURS.isAncestorOf(key))
                .toList();
    if (!keys.isEmpty()) {
      keys.forEach(read()::requireKnown);
    }
  }

  private static SpringKeys read() {
    SpringKeys keys = new SpringKeys();
    try {
      for (Resource list :
          new PathMatchingResourcePatternResolver()
              .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
        try (InputStream in = list.getInputStream()) {
          JsonMapper.shared().readTree(in).path("properties").forEach(keys::add);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return keys;
  }

  private void add(JsonNode property) {
    if (property.path("deprecation").path("level").asString("").equals("error")) {
      return;
    }
    var name = ConfigurationPropertyName.adapt(property.path("name").asString(), '.');
    known.add(name);
    if (property.path("type").asString("").matches("java\\.util\\..*<.*|.*\\[]")) {
      open.add(name);
    }
  }

  private void requireKnown(ConfigurationPropertyName key) {
    if (!known.contains(key) && open.stream().noneMatch(name -> name.isAncestorOf(key))) {
      throw UnknownKey.refusal(key, known);
    }
  }
}
