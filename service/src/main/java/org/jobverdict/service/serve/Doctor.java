package org.jobverdict.service.serve;

import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jobverdict.service.database.DatabaseProbe;
import org.jobverdict.service.database.UnusableDatabaseException;
import org.jobverdict.service.sources.ClusterSettings;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SettingException;
import org.jobverdict.service.sources.SourceCheck;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Tests what the service is configured to use, without starting it. */
public final class Doctor {
  private Doctor() {}

  /** The only bean of a context that is there to read the configuration as the service does. */
  static final class Nothing {}

  /**
   * By cluster, with what belongs to the whole service first.
   *
   * @throws StartFailure if the configuration cannot be read
   */
  public static List<Finding> examine() {
    SpringApplication application = new SpringApplication(Nothing.class);
    application.setWebApplicationType(WebApplicationType.NONE);
    try (ConfigurableApplicationContext context = application.run()) {
      return examine(context.getEnvironment());
    } catch (RuntimeException e) {
      throw new StartFailure(e);
    }
  }

  private static List<Finding> examine(Environment configuration) {
    // A misspelt section would fail every check in the same way.
    ClusterSettings.zones(configuration);
    Stream<SourceCheck> checks =
        Stream.concat(
            Stream.of(Doctor::database),
            ServiceLoader.load(SourceCheck.class).stream().map(ServiceLoader.Provider::get));
    return Flux.fromStream(checks)
        .flatMapSequential(
            check ->
                Mono.fromSupplier(() -> findings(check, configuration))
                    .subscribeOn(Schedulers.boundedElastic()))
        .flatMapIterable(findings -> findings)
        .distinct()
        .toStream()
        .sorted(Comparator.comparing(Finding::cluster))
        .toList();
  }

  private static List<Finding> findings(SourceCheck check, Environment configuration) {
    try {
      return check.run(configuration);
    } catch (SettingException | BindException e) {
      return List.of(
          Finding.fault(
              "", "settings", StartFailure.sentence(e), "Correct it; serve will not start so."));
    } catch (RuntimeException e) {
      // Its message could quote a secret.
      return List.of(
          Finding.fault(
              "",
              check.getClass().getSimpleName(),
              "The check broke off with " + e.getClass().getSimpleName() + ".",
              "This is a fault in jobverdict; please report it."));
    }
  }

  private static List<Finding> database(Environment configuration) {
    try {
      String address = DatabaseProbe.reach(configuration);
      return address == null
          ? List.of()
          : List.of(Finding.fine("", "database", "PostgreSQL at " + address + " admits the user."));
    } catch (UnusableDatabaseException e) {
      return List.of(
          Finding.fault(
              "",
              "database",
              String.valueOf(e.getMessage()),
              "Correct the URL, or start PostgreSQL and let it admit this user from here."));
    }
  }
}
