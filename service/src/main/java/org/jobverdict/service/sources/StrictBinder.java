package org.jobverdict.service.sources;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.facts.text.Spelling;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.ConfigurationPropertyState;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.core.convert.ConverterNotFoundException;
import org.springframework.core.env.Environment;

/**
 * Spring's binder, with secrets, and refusing the keys that nothing asked for. Spring's own check
 * for those would refuse a variable such as …_TOKEN_FILE, which it does bind to token-file.
 */
final class StrictBinder implements BindHandler, ConfigurationPropertySource {
  private static final String TIME = "it must be a time with its unit, such as 30s, 5m or 2d";
  private static final Map<Class<?>, String> EXPECTED =
      Map.of(
          Duration.class, TIME,
          Integer.class, "it must be a whole number",
          Long.class, "it must be a whole number",
          Double.class, "it must be a number",
          Boolean.class, "it must be true or false");

  private final Binder plain;
  private final Set<ConfigurationPropertyName> asked = new LinkedHashSet<>();
  private final List<ConfigurationPropertyName> lists = new ArrayList<>();
  private final Map<ConfigurationPropertyName, Secret> secrets = new HashMap<>();

  private StrictBinder(Environment configuration) {
    plain = Binder.get(configuration);
  }

  static <T> @Nullable T bind(
      Environment configuration, ConfigurationPropertyName prefix, Class<T> type) {
    List<ConfigurationPropertyName> keys = keys(configuration, prefix);
    if (keys.isEmpty()) {
      return null;
    }
    StrictBinder strict = new StrictBinder(configuration);
    List<ConfigurationPropertySource> sources = new ArrayList<>(List.of(strict));
    ConfigurationPropertySources.get(configuration).forEach(sources::add);
    Binder binder = new Binder(sources, new PropertySourcesPlaceholdersResolver(configuration));
    try {
      T bound = binder.bind(prefix, Bindable.of(type), strict).orElse(null);
      keys.forEach(strict::requireAsked);
      return bound;
    } catch (BindException e) {
      // A misspelt key is the likely cause when a record misses a value.
      if (e.getName().equals(prefix)) {
        keys.forEach(strict::requireAsked);
      }
      throw refusal(e);
    }
  }

  /** The keys at and under the prefix, those of higher rank first. */
  static List<ConfigurationPropertyName> keys(
      Environment configuration, ConfigurationPropertyName prefix) {
    return keysBySource(configuration, prefix).stream().flatMap(List::stream).toList();
  }

  static List<List<ConfigurationPropertyName>> keysBySource(
      Environment configuration, ConfigurationPropertyName prefix) {
    List<List<ConfigurationPropertyName>> keys = new ArrayList<>();
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(configuration)) {
      if (source instanceof IterableConfigurationPropertySource names) {
        keys.add(
            names.stream().filter(key -> prefix.equals(key) || prefix.isAncestorOf(key)).toList());
      }
    }
    return keys;
  }

  private static SettingException refusal(BindException failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    if (root instanceof SettingException named) {
      return named;
    }
    String complaint = String.valueOf(root.getMessage()).lines().findFirst().orElse("");
    if (root instanceof ConverterNotFoundException) {
      complaint = "it takes settings beneath it, not a value";
    } else if (failure.getCause() instanceof ConversionFailedException conversion) {
      complaint = expected(conversion.getTargetType().getObjectType(), complaint);
    }
    return new SettingException(failure.getName().toString(), complaint);
  }

  private static String expected(Class<?> type, String otherwise) {
    if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .map(each -> each.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
          .collect(Collectors.joining(", ", "it must be one of ", ""));
    }
    return EXPECTED.getOrDefault(type, otherwise);
  }

  /** Spring would take a bare number for milliseconds. */
  @Override
  public Object onSuccess(
      ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
    if (result instanceof Duration time
        && !time.isZero()
        && target.getAnnotation(DurationUnit.class) == null
        && String.valueOf(text(name)).matches("[-+\\d\\s]+")) {
      throw new SettingException(name.toString(), TIME);
    }
    return result;
  }

  @Override
  public <T> Bindable<T> onStart(
      ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
    asked.add(name);
    Class<?> type = target.getType().toClass();
    if (type.isArray() || Collection.class.isAssignableFrom(type)) {
      lists.add(name);
    } else if (type == Secret.class) {
      var file = name.getParent().append(name.getLastElement(Form.DASHED) + "-file");
      asked.add(file);
      Secret secret = Secret.of(name.toString(), secretText(name), text(file));
      if (secret != null) {
        secrets.put(name, secret);
      }
    }
    return target;
  }

  /** YAML reads 0123 as 83 and "no" as false, and Spring lets an unset variable stand. */
  private @Nullable String secretText(ConfigurationPropertyName name) {
    Object given = plain.bind(name, Bindable.of(Object.class)).orElse(null);
    if (given instanceof Number || given instanceof Boolean) {
      throw new SettingException(name.toString(), "put it in quotes, so that it is read as text");
    }
    String text = text(name);
    if (text != null && text.strip().matches("\\$\\{[\\w.-]+}")) {
      throw new SettingException(name.toString(), "it names a variable that is not set");
    }
    return text;
  }

  private @Nullable String text(ConfigurationPropertyName name) {
    return plain.bind(name, Bindable.of(String.class)).orElse(null);
  }

  @Override
  public @Nullable ConfigurationProperty getConfigurationProperty(ConfigurationPropertyName name) {
    Secret secret = secrets.get(name);
    return secret == null ? null : new ConfigurationProperty(name, secret, null);
  }

  @Override
  public ConfigurationPropertyState containsDescendantOf(ConfigurationPropertyName name) {
    return ConfigurationPropertyState.ABSENT;
  }

  private void requireAsked(ConfigurationPropertyName key) {
    String letters = letters(key);
    if (asked.stream().anyMatch(name -> letters(name).equals(letters)) || outranked(key)) {
      return;
    }
    ConfigurationPropertyName wrong = key;
    while (!wrong.getParent().isEmpty() && !asked.contains(wrong.getParent())) {
      wrong = wrong.getParent();
    }
    List<String> known =
        asked.stream()
            .filter(wrong.getParent()::isParentOf)
            .map(name -> name.getLastElement(Form.DASHED))
            .toList();
    throw new SettingException(
        key.toString(),
        "there is no such setting."
            + Spelling.suggestion(wrong.getLastElement(Form.DASHED), known));
  }

  /** Whether the key is in a list that a shorter one, of higher rank, has replaced. */
  private boolean outranked(ConfigurationPropertyName key) {
    return lists.stream()
        .filter(list -> list.isAncestorOf(key) && key.isNumericIndex(list.getNumberOfElements()))
        .anyMatch(list -> !asked.contains(key.chop(list.getNumberOfElements() + 1)));
  }

  private static String letters(ConfigurationPropertyName name) {
    return name.toString().replaceAll("[-.\\[\\]]", "");
  }
}
