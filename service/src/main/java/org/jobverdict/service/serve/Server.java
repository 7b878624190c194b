package org.jobverdict.service.serve;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.service.Service;
import org.jobverdict.service.access.FirstCredentials;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;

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
    return start(new Configuration(settings), additions);
  }

  /** The same, but no variable, system property or configuration file of the site is read. */
  public static Server startApart(Map<String, String> settings, List<Class<?>> additions) {
    return start(new Configuration(settings).apart(), additions);
  }

  private static Server start(Configuration configuration, List<Class<?>> additions) {
    SpringApplication application = new SpringApplication(Service.class);
    application.addPrimarySources(additions);
    ConfigurableApplicationContext context = configuration.run(application);
    try {
      return new Server(context);
    } catch (RuntimeException e) {
      context.close();
      throw new StartFailure(e, context.getEnvironment());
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
