package org.jobverdict.service.settings;

import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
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
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.core.convert.ConverterNotFoundException;
import org.springframework.core.env.Environment;
import org.springframework.util.unit.DataSize;

/**
 * Spring's binder, with secrets, and refusing the keys that nothing asked for. Spring's own check
 * for those would refuse a variable such as …_TOKEN_FILE, which it does bind to token-file.
 */
public final class StrictBinder implements BindHandler, ConfigurationPropertySource {
  private static final String TIME = "it must be a time with its unit, such as 30s, 5m or 2d";
  private static final Map<Class<?>, String> EXPECTED =
      Map.of(
          Duration.class,
          TIME,
          Integer.class,
          "it must be a whole number",
          Long.class,
          "it must be a whole number",
          Double.class,
          "it must be a number",
          Boolean.class,
          "it must be true or false",
          DataSize.class,
          "it must be a size such as 500MB or 2GB",
          ZoneId.class,
          "it must be a time zone such as Europe/Berlin");

  private final Environment configuration;
  private final Binder plain;
  private final Set<ConfigurationPropertyName> asked = new LinkedHashSet<>();
  private final List<ConfigurationPropertyName> lists = new ArrayList<>();
  private final List<ConfigurationPropertyName> passedBeneath = new ArrayList<>();
  private final List<ConfigurationPropertyName> passedOutsideFiles = new ArrayList<>();
  private final Map<ConfigurationPropertyName, Secret> secrets = new HashMap<>();

  StrictBinder(Environment configuration) {
    this.configuration = configuration;
    plain = Binder.get(configuration);
  }

  /** Null if no key is at or under the prefix. */
  public static <T> @Nullable T bindIfGiven(
      Environment configuration, ConfigurationPropertyName prefix, Class<T> type) {
    return keys(configuration, prefix).isEmpty()
        ? null
        : type.cast(
            new StrictBinder(configuration).bindAll(prefix, List.of(type), any -> prefix).get(0));
  }

  void passBeneath(ConfigurationPropertyName name) {
    passedBeneath.add(name);
    asked.add(name);
  }

  void passOutsideFiles(ConfigurationPropertyName name) {
    passedOutsideFiles.add(name);
  }

  /** The names of all settings that the records so far take. */
  Set<ConfigurationPropertyName> asked() {
    return asked;
  }

  /** Binds records that between them must take every key under the root. */
  List<Object> bindAll(
      ConfigurationPropertyName root,
      List<Class<?>> types,
      Function<Class<?>, ConfigurationPropertyName> prefixes) {
    List<Object> bound = new ArrayList<>();
    BindException incomplete = null;
    for (Class<?> type : types) {
      try {
        bound.add(create(prefixes.apply(type), type));
      } catch (BindException e) {
        // A misspelt key is the likely cause when a record misses a value.
        if (!e.getName().equals(prefixes.apply(type))) {
          requireAsked(e.getName());
          throw refusal(e);
        }
        incomplete = e;
      }
    }
    requireAsked(root);
    if (incomplete != null) {
      throw refusal(incomplete);
    }
    return bound;
  }

  <T> T bind(ConfigurationPropertyName prefix, Class<T> type) {
    try {
      return create(prefix, type);
    } catch (BindException e) {
      throw refusal(e);
    }
  }

  private <T> T create(ConfigurationPropertyName prefix, Class<T> type) {
    List<ConfigurationPropertySource> sources = new ArrayList<>(List.of(this));
    ConfigurationPropertySources.get(configuration).forEach(sources::add);
    return new Binder(sources, new PropertySourcesPlaceholdersResolver(configuration))
        .bindOrCreate(prefix, Bindable.of(type), this);
  }

  /** The keys at and under the prefix, those of higher rank first. */
  public static List<ConfigurationPropertyName> keys(
      Environment configuration, ConfigurationPropertyName prefix) {
    return keysBySource(configuration, prefix).stream().flatMap(List::stream).toList();
  }

  public static List<List<ConfigurationPropertyName>> keysBySource(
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

  private SettingException refusal(BindException failure) {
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
    // A constructor knows only the last name of the setting that it refuses.
    var child = failure.getName() + "." + complaint.split("[ ,]", 2)[0];
    boolean named = asked.stream().anyMatch(name -> name.toString().equals(child));
    return new SettingException(named ? child : failure.getName().toString(), complaint);
  }

  /** Refuses a value that is not of the type, if that is one of the plain ones. */
  void check(ConfigurationPropertyName name, String type) {
    EXPECTED.keySet().stream()
        .filter(plain -> plain.getName().equals(type))
        .forEach(plain -> bind(name, plain));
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
  public <T> @Nullable Bindable<T> onStart(
      ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
    asked.add(name);
    Class<?> type = target.getType().toClass();
    if (type.isArray() || Collection.class.isAssignableFrom(type)) {
      lists.add(name);
    } else if (type == Secret.class) {
      var file = name.getParent().append(name.getLastElement(Form.DASHED) + "-file");
      asked.add(file);
      Secret secret =
          Secret.of(
              name.toString(),
              rank(name) <= rank(file) ? secretText(name) : null,
              rank(file) <= rank(name) ? text(file) : null);
      if (secret == null) {
        // Else Spring would make a secret of a blank value.
        return null;
      }
      secrets.put(name, secret);
    }
    return target;
  }

  /** The place of the first source that has the key, so the lower number outranks. */
  private int rank(ConfigurationPropertyName name) {
    int rank = 0;
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(configuration)) {
      if (source.getConfigurationProperty(name) != null) {
        break;
      }
      rank++;
    }
    return rank;
  }

  /** YAML reads 0123 as 83 and "no" as false, and Spring lets an unset variable stand. */
  private @Nullable String secretText(ConfigurationPropertyName name) {
    Object given = plain.bind(name, Bindable.of(Object.class)).orElse(null);
    if (given instanceof Number || given instanceof Boolean) {
      throw new SettingException(name.toString(), "put it in quotes, so that it is read as text");
    }
    String text = text(name);
    Object written =
        new Binder(ConfigurationPropertySources.get(configuration))
            .bind(name, Bindable.of(Object.class))
            .orElse("");
    if (text != null
        && (text.isBlank() ? written.toString() : text).strip().matches("\\$\\{[\\w.-]+}")) {
      throw new SettingException(name.toString(), "it names a variable that is not set, or empty");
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

  private void requireAsked(ConfigurationPropertyName root) {
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(configuration)) {
      if (source instanceof IterableConfigurationPropertySource keys) {
        for (ConfigurationPropertyName key : keys) {
          if (root.isAncestorOf(key)
              && !wasRead(key, source)
              && !isPassed(key, source)
              && !outranked(key)) {
            throw UnknownKey.refusal(key, asked);
          }
        }
      }
    }
  }

  /** A variable gives a.b-c as A_B_C, but a file's a.b.c is another key. */
  private boolean wasRead(ConfigurationPropertyName key, ConfigurationPropertySource source) {
    String letters = letters(key);
    return asked.stream()
        .anyMatch(
            name -> letters(name).equals(letters) && source.getConfigurationProperty(name) != null);
  }

  private boolean isPassed(ConfigurationPropertyName key, ConfigurationPropertySource source) {
    return passedBeneath.stream().anyMatch(name -> name.isAncestorOf(key))
        || (passedOutsideFiles.contains(key)
            && !(source.getUnderlyingSource() instanceof OriginTrackedMapPropertySource));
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
