package org.jobverdict.service.serve;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.service.Service;
import org.jobverdict.service.access.FirstCredentials;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;

/** A running service. It also stops, in good order, when the JVM is asked to. */
public final class Server implements AutoCloseable {
  private final ConfigurableApplicationContext context;
  private final FirstCredentials.@Nullable Generated generated;

  private Server(ConfigurableApplicationContext context) {
    this.context = context;
    // Only now, since credentials that a failed start had made would never be shown.
    generated = context.getBean(FirstCredentials.class).generateIfNone().block();
  }

  /**
   * Returns once requests are answered.
   *
   * @param settings Spring properties, which outrank the environment and configuration files
   * @throws StartFailure for whatever reason it could not
   */
  public static Server start(Map<String, String> settings) {
    return start(settings, List.of());
  }

  /** The same, with further Spring configurations, such as the console's. */
  public static Server start(Map<String, String> settings, List<Class<?>> additions) {
    return start(new SpringApplication(Service.class), settings, additions);
  }

  /** The same, but no variable, system property or configuration file of the site is read. */
  public static Server startApart(Map<String, String> settings, List<Class<?>> additions) {
    ConfigurableEnvironment bare = new StandardEnvironment();
    bare.getPropertySources().remove(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);
    bare.getPropertySources().remove(StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME);
    SpringApplication application = new SpringApplication(Service.class);
    application.setEnvironment(bare);
    application.setDefaultProperties(
        Map.of("spring.config.location", "classpath:/application.properties"));
    return start(application, settings, additions);
  }

  private static Server start(
      SpringApplication application, Map<String, String> settings, List<Class<?>> additions) {
    application.addPrimarySources(additions);
    ConfigurableApplicationContext context = null;
    try {
      context =
          application.run(
              settings.entrySet().stream()
                  .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
                  .toArray(String[]::new));
      return new Server(context);
    } catch (RuntimeException e) {
      if (context != null) {
        context.close();
      }
      throw new StartFailure(e);
    }
  }

  /** Such as http://127.0.0.1:8080. */
  public String url() {
    Environment settings = context.getEnvironment();
    String host = settings.getRequiredProperty("server.address");
    return (settings.getProperty("server.ssl.enabled", Boolean.class, usesTls(settings))
            ? "https://"
            : "http://")
        + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
        + ":"
        + settings.getRequiredProperty("local.server.port");
  }

  private static boolean usesTls(Environment settings) {
    return Stream.of("bundle", "certificate", "key-store")
        .anyMatch(key -> settings.containsProperty("server.ssl." + key));
  }

  /** The admin's credentials if this start made them, and so is the one chance to show them. */
  public FirstCredentials.@Nullable Generated generatedCredentials() {
    return generated;
  }

  public <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  @Override
  public void close() {
    context.close();
  }
}
