package org.jobverdict.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.service.backup.BackupException;
import org.jobverdict.service.backup.Restore;
import org.jobverdict.service.database.UnusableDatabaseException;
import org.jobverdict.service.serve.StartFailure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads a backup into the service's database. Like serve, it has Spring on its class path. */
@Command(
    name = "restore",
    description = "Reads a backup into the service's database, whole or not at all.",
    footer = {"", "A running service stops answering meanwhile, and then starts again by itself."})
final class RestoreCommand implements Action {
  @Parameters(paramLabel = "FILE", description = "What backup wrote, or - for standard input.")
  private String file = "";

  @Option(
      names = "--replace",
      description = "Restores even into a database that holds data, which is lost.")
  private boolean replace;

  @Mixin private ConfigurationOptions configuration = new ConfigurationOptions();

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    boolean piped = ConfigurationOptions.filled("FILE", file).equals("-");
    try {
      Restore restore = new Restore(configuration.settings(), JobverdictCommand.version(), replace);
      return tell(terminal, piped ? restore.read(terminal.in()) : restore.read(Path.of(file)));
    } catch (StartFailure | UnusableDatabaseException | BackupException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new Refusal(
          (piped ? "The backup" : file) + " could not be read: " + Refusal.cause(e) + ".");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("The restore was interrupted.");
    }
  }

  private static ExitStatus tell(Terminal terminal, Restore.Restored restored) {
    terminal.say(
        "Restored %s, as of %s, to the database %s. Tokens and logins are now those of the backup."
            .formatted(
                BackupCommand.describe(restored.contents()),
                restored.contents().created().truncatedTo(ChronoUnit.SECONDS),
                restored.contents().place()));
    if (!restored.hasAdmin()) {
      terminal.say(
          "The backup has no admin. Unless the service has JOBVERDICT_ADMIN_TOKEN, restart it, and it"
              + " makes new credentials.");
    }
    if (!restored.passedOver().isEmpty()) {
      terminal.say(
          "These tables are not jobverdict's, and were left out: "
              + String.join(", ", restored.passedOver()));
    }
    if (restored.actionsStopped()) {
      terminal.say(
          "A policy is armed, so all actions are stopped. Check the policies, then resume them in"
              + " the console or with PUT /api/v1/action-switch.");
    }
    if (restored.services() > 0) {
      terminal.say(
          restored.servicesBack()
              ? "The service has started again."
              : "The service has not started again yet; see its log.");
    }
    return ExitStatus.DONE;
  }
}
