package org.jobverdict.console.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.Console;
import org.jobverdict.sample.DemoYear;
import org.jobverdict.service.access.Secrets;
import org.jobverdict.service.serve.Server;
import org.jobverdict.service.serve.StartFailure;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.util.FileSystemUtils;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * The service with an invented cluster, whose jobs go on running. It reads none of the site's
 * configuration, so it cannot reach a real database, source, mail server or Slurm.
 */
public final class Demo implements AutoCloseable {

  public static final String ADMIN = "admin";
  public static final String USER = DemoYear.USER;

  private static final Logger LOG = LoggerFactory.getLogger(Demo.class);
  private static final String DATA_DIR = "jobverdict.data-dir";
  private static final String TOKEN = "jobverdict.admin-token";
  private static final long SEED = 1;
  private static final int POLL_SECONDS = 60;
  private static final int PASSWORD_LENGTH = 14;

  private final Path folder;
  private final Server server;
  private final String token;
  private final String adminPassword = Secrets.linkSecret().substring(0, PASSWORD_LENGTH);
  private final String userPassword = Secrets.linkSecret().substring(0, PASSWORD_LENGTH);
  private final boolean tokenGiven;
  private final Scheduler background =
      Schedulers.newBoundedElastic(1, 2, "demo", POLL_SECONDS, true);

  private Demo(Map<String, String> given, Path folder) {
    this.folder = folder;
    tokenGiven = !given.getOrDefault(TOKEN, "").isBlank();
    token = tokenGiven ? given.getOrDefault(TOKEN, "").strip() : Secrets.linkSecret();
    Map<String, String> settings = new HashMap<>(given);
    settings.put(DATA_DIR, folder.toString());
    settings.put(TOKEN, token);
    settings.put("jobverdict.demo", "true");
    settings.put("jobverdict.evaluations.running-interval", POLL_SECONDS + "s");
    server = Server.startApart(settings, List.of(Console.class, InventedSeries.class));
  }

  /**
   * Returns once the year is loaded.
   *
   * @param settings Spring properties. A data directory only says where the demo makes its folder.
   * @throws StartFailure for whatever reason it could not
   */
  public static Demo start(Map<String, String> settings) {
    Path folder = newFolder(settings);
    // After a signal, Spring runs this once it has stopped the database.
    SpringApplication.getShutdownHandlers()
        .add(() -> FileSystemUtils.deleteRecursively(folder.toFile()));
    Demo demo;
    try {
      demo = new Demo(settings, folder);
    } catch (StartFailure e) {
      FileSystemUtils.deleteRecursively(folder.toFile());
      throw e;
    }
    try {
      demo.load();
      return demo;
    } catch (RuntimeException e) {
      demo.close();
      throw new StartFailure(e);
    }
  }

  private static Path newFolder(Map<String, String> settings) {
    Path parent = Path.of(settings.getOrDefault(DATA_DIR, System.getProperty("java.io.tmpdir")));
    try {
      return Files.createTempDirectory(Files.createDirectories(parent), "jobverdict-demo-");
    } catch (IOException e) {
      throw new StartFailure(
          new IOException(
              "no folder can be made in " + parent + "; choose another with --data-dir"));
    }
  }

  private void load() {
    Clock clock = server.bean(Clock.class);
    DemoYear year = new DemoYear(SEED, clock.instant());
    Client api = new Client(server.url(), token);
    Client operator = api.as(Map.of("name", "operator", "role", "admin"));
    Feed feed = new Feed(api, year, clock);
    feed.history(operator);
    server.bean(InventedSeries.class).connect(year);
    feed.poll();
    operator.post("/logins", Map.of("name", ADMIN, "role", "admin", "password", adminPassword));
    operator.post(
        "/logins", Map.of("name", USER, "role", "user", "user", USER, "password", userPassword));
    new Support(operator, year, clock).record();
    new PastMail(operator, year, server).record();
    new Settling(api, server).await();
    background.schedule(() -> logged(feed::backfill));
    background.schedulePeriodically(() -> logged(feed::poll), POLL_SECONDS, POLL_SECONDS, SECONDS);
  }

  private void logged(Runnable work) {
    try {
      work.run();
    } catch (UncheckedIOException e) {
      LOG.debug("The service is stopping", e);
    } catch (RuntimeException e) {
      if (!background.isDisposed()) {
        LOG.warn("The demo's cluster was not brought up to date: {}", e.getMessage());
      }
    }
  }

  public String url() {
    return server.url();
  }

  public String token() {
    return token;
  }

  /** Of {@link #ADMIN} or {@link #USER}. */
  public String password(String login) {
    return login.equals(ADMIN) ? adminPassword : userPassword;
  }

  /** Lines for the terminal. A token that was given is not repeated. */
  public String signingIn() {
    return "Sign in with one of these names and passwords.\n"
        + ("  As an administrator:  " + ADMIN + "  " + adminPassword + "\n")
        + ("  As a user:            " + USER + "    " + userPassword + "\n")
        + (tokenGiven ? "" : "  Token for the API:    " + token + "\n");
  }

  @Override
  public void close() {
    background.dispose();
    server.close();
    FileSystemUtils.deleteRecursively(folder.toFile());
  }
}
