package org.jobverdict.service.serve;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jobverdict.service.database.DatabaseProbe;
import org.jobverdict.service.database.UnusableDatabaseException;
import org.jobverdict.service.settings.SettingException;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.core.env.Environment;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Tests what the service is configured to use, without starting it. */
public final class Doctor {
  private Doctor() {}

  /**
   * By cluster, with what belongs to the whole service first.
   *
   * @throws StartFailure if the configuration cannot be read
   */
  public static List<Finding> examine(Map<String, String> flags) {
    Environment configuration = Configuration.read(flags);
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
              "",
              "settings",
              StartFailure.sentence(e, configuration),
              "Correct it; serve will not start so."));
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
