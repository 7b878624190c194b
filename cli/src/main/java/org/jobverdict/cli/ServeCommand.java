package org.jobverdict.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.console.Console;
import org.jobverdict.console.demo.Demo;
import org.jobverdict.service.serve.Configuration;
import org.jobverdict.service.serve.Server;
import org.jobverdict.service.serve.StartFailure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the service. The launcher puts Spring on the class path for this and doctor alone. */
@Command(
    name = "serve",
    description = "Stores jobs and serves their verdicts over HTTP, until it is stopped.",
    footerHeading = "%nVariables:%n",
    footer = {
      "  JOBVERDICT_DATABASE_URL  postgresql://user:password@host:port/db. Default: an embedded one.",
      "  JOBVERDICT_ADMIN_TOKEN   The admin's token. Default: one is made at the first start.",
      "  Either can come from a file, as JOBVERDICT_ADMIN_TOKEN_FILE does.",
      "",
      "Example:",
      "  jobverdict serve --port 8080 --data-dir /var/lib/jobverdict"
    })
final class ServeCommand implements Action {
  @Option(names = "--port", paramLabel = "PORT", description = "Default: 8080. 0 takes a free one.")
  private @Nullable Integer port;

  @Option(
      names = "--address",
      paramLabel = "ADDRESS",
      description = "Where to listen. Default: 127.0.0.1, which only this machine can reach.")
  private @Nullable String address;

  @Mixin private ConfigurationOptions configuration = new ConfigurationOptions();

  @Option(
      names = "--credentials-dir",
      paramLabel = "DIR",
      description =
          "A first start writes the files admin-token and admin-password there, in place of printing"
              + " them. Use it where the output goes to a log.")
  private @Nullable Path credentialsDir;

  @Option(
      names = "--demo",
      description =
          "Shows a year of an invented cluster, in a database of its own that is deleted at the end."
              + " Your configuration and data are not used.")
  private boolean demo;

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    try {
      if (demo) {
        serveDemo(terminal);
      } else {
        // Beforehand, since credentials that cannot be handed over are lost.
        if (credentialsDir != null
            && !(Files.isDirectory(credentialsDir) && Files.isWritable(credentialsDir))) {
          throw new Refusal("--credentials-dir must be a folder that this user can write to.");
        }
        try (Server server = Server.start(settings(), List.of(Console.class))) {
          announceAndWait(terminal, credentials(server), server.url());
        }
      }
    } catch (StartFailure e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return ExitStatus.DONE;
  }

  private void serveDemo(Terminal terminal) throws InterruptedException {
    Map<String, String> settings = settings();
    settings.remove(Configuration.FILE);
    settings.put(
        "jobverdict.admin-token", System.getenv().getOrDefault("JOBVERDICT_ADMIN_TOKEN", ""));
    terminal.print("Loading a year of an invented cluster. Nothing is kept when the demo stops.\n");
    try (Demo running = Demo.start(settings)) {
      announceAndWait(terminal, running.signingIn(), running.url());
    }
  }

  private static void announceAndWait(Terminal terminal, String credentials, String url)
      throws InterruptedException {
    terminal.print(credentials + "jobverdict is ready at " + url + "\n");
    // A signal ends the JVM, which stops the service on its way out.
    Thread.currentThread().join();
  }

  /** Only the flags that were given, so that Spring's configuration decides the rest. */
  private Map<String, String> settings() {
    Map<String, String> settings = configuration.settings();
    if (port != null) {
      if (port < 0 || port > 65_535) {
        throw new Refusal("--port must be from 0 to 65535.");
      }
      settings.put("server.port", port.toString());
    }
    if (address != null) {
      // Spring would take an empty address for every address.
      settings.put("server.address", ConfigurationOptions.filled("--address", address));
    }
    return settings;
  }

  private String credentials(Server server) {
    var made = server.generatedCredentials();
    if (made == null) {
      return "";
    }
    if (credentialsDir != null) {
      return "The admin's token is in "
          + store(credentialsDir.resolve("admin-token"), made.token())
          + (made.password() == null
              ? ""
              : ", and the password of the login "
                  + made.login()
                  + " in "
                  + store(credentialsDir.resolve("admin-password"), made.password()))
          + ".\n";
    }
    return "These credentials are shown only this once.\n"
        + ("  Admin token:    " + made.token() + "\n")
        + (made.password() == null
            ? ""
            : "  Admin login:    "
                + made.login()
                + "\n  Admin password: "
                + made.password()
                + "\n");
  }

  private static Path store(Path file, String secret) {
    try {
      Files.deleteIfExists(file);
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      return Files.writeString(file, secret + "\n", StandardOpenOption.SYNC);
    } catch (IOException e) {
      throw new Refusal(
          file + " cannot be written; set JOBVERDICT_ADMIN_TOKEN to get in, and make a login.");
    }
  }
}
