package org.jobverdict.service.settings;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  private final Map<ConfigurationPropertyName, String> types = new HashMap<>(Map.of(OURS, ""));

  /** Maps and lists, which take any key beneath them. */
  private final List<ConfigurationPropertyName> open = new ArrayList<>(List.of(OURS));

  private SpringKeys() {}

  static void check(Environment configuration, StrictBinder binder) {
    List<ConfigurationPropertyName> keys =
        keysOfFiles(configuration)
            .map(key -> ConfigurationPropertyName.adapt(key, '.'))
            .filter(key -> !OURS.isAncestorOf(key))
            .toList();
    if (!keys.isEmpty()) {
      SpringKeys spring = read();
      keys.forEach(key -> spring.check(key, binder));
    }
  }

  /**
   * In braces, YAML takes password:abc for a key, and a refusal of that would show the password.
   */
  static void requireBlankAfterColons(Environment configuration) {
    for (String key : keysOfFiles(configuration).toList()) {
      if (key.replaceAll("\\[[^]]*]", "").contains(":")) {
        throw new SettingException(
            key.substring(0, key.indexOf(':')), "a blank must follow the colon");
      }
    }
  }

  private static Stream<String> keysOfFiles(Environment configuration) {
    return ((ConfigurableEnvironment) configuration)
        .getPropertySources().stream()
            .filter(source -> !source.getName().contains("class path resource"))
            .flatMap(
                source ->
                    source instanceof OriginTrackedMapPropertySource file
                        ? Stream.of(file.getPropertyNames())
                        : Stream.empty());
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
    String type = property.path("type").asString("");
    types.put(name, type);
    if (type.matches("java\\.util\\..*<.*|.*\\[]")) {
      open.add(name);
    }
  }

  private void check(ConfigurationPropertyName key, StrictBinder binder) {
    if (types.containsKey(key)) {
      binder.check(key, types.get(key));
    } else if (open.stream().noneMatch(name -> name.isAncestorOf(key))) {
      throw binder.asked().contains(OURS.append(key.chop(1)))
          ? UnknownKey.refusal(key, " It belongs under jobverdict.")
          : UnknownKey.refusal(key, types.keySet());
    }
  }
}
