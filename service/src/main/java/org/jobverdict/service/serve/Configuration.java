package org.jobverdict.service.serve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.settings.Sections;
import org.jobverdict.service.settings.SettingException;
import org.jobverdict.service.sources.ClusterSettings;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.PropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.io.ApplicationResourceLoader;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.FileSystemResource;

/** Gathers the settings from flags, variables and files, in that order of rank, and checks them. */
public final class Configuration {
  /** Among the flags, or as JOBVERDICT_CONFIG: the one file to read in place of Spring's usual. */
  public static final String FILE = "jobverdict.config";

  private static final long MAX_FILE_BYTES = 1 << 20;

  private final ConfigurableEnvironment environment = new StandardEnvironment();
  private boolean usualFiles = true;

  /** The only bean of a context that is there to read the configuration as the service does. */
  static final class Nothing {}

  Configuration(Map<String, String> flags) {
    environment.getPropertySources().addFirst(new MapPropertySource("flags", new HashMap<>(flags)));
  }

  /**
   * The settings that the service would have with these flags.
   *
   * @throws StartFailure if they cannot be used
   */
  public static Environment read(Map<String, String> flags) {
    SpringApplication application = new SpringApplication(Nothing.class);
    application.setWebApplicationType(WebApplicationType.NONE);
    try (ConfigurableApplicationContext context = new Configuration(flags).run(application)) {
      return context.getEnvironment();
    }
  }

  /** Reads no variable, system property or file of the site. */
  Configuration apart() {
    var sources = environment.getPropertySources();
    sources.remove(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);
    sources.remove(StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME);
    usualFiles = false;
    return this;
  }

  /** Starts the application, with each section of the settings as a bean. */
  ConfigurableApplicationContext run(SpringApplication application) {
    try {
      String file = environment.getProperty(FILE, "");
      if (!file.isBlank()) {
        load(Path.of(file));
        usualFiles = false;
      }
      application.setDefaultProperties(
          usualFiles
              ? Map.of("spring.config.name", "application,jobverdict")
              : Map.of("spring.config.location", "classpath:/application.properties"));
      application.setEnvironment(environment);
      application.addInitializers(Configuration::register);
      return application.run();
    } catch (RuntimeException | IOException e) {
      throw new StartFailure(e, environment);
    }
  }

  private void load(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new IOException(file + " is not a file that this user can read");
    }
    if (Files.size(file) > MAX_FILE_BYTES) {
      throw new IOException(file + " is over the limit of 1 MiB for a configuration");
    }
    PropertySourceLoader loader =
        file.toString().endsWith(".properties")
            ? new PropertiesPropertySourceLoader()
            : new YamlPropertySourceLoader();
    var documents = loader.load(file.toString(), new FileSystemResource(file));
    // As in Spring's own files, a later document outranks an earlier one.
    for (int index = documents.size() - 1; index >= 0; index--) {
      environment.getPropertySources().addLast(documents.get(index));
    }
  }

  private static void register(ConfigurableApplicationContext context) {
    checkListening(context.getEnvironment());
    for (Object section : Sections.all(context.getEnvironment())) {
      context.getBeanFactory().registerSingleton(section.getClass().getName(), section);
    }
    ClusterSettings.zones(context.getEnvironment());
  }

  /** Spring would take an empty address for every address, and a negative port for no server. */
  private static void checkListening(Environment settings) {
    if (settings.getProperty("server.address", "").isBlank()) {
      throw new SettingException(
          "server.address", "it must be an address, such as 0.0.0.0 for all");
    }
    String port = settings.getProperty("server.port", "").strip();
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
      throw new SettingException("server.port", "it must be a port from 0 to 65535");
    }
    for (String name : List.of("certificate", "certificate-private-key", "key-store")) {
      String file = settings.getProperty("server.ssl." + name, "");
      if (!file.isEmpty()
          && !file.contains("-----BEGIN")
          && !ApplicationResourceLoader.get().getResource(file).isReadable()) {
        throw new SettingException(
            "server.ssl." + name, "it must name a file that this user can read");
      }
    }
  }
}
