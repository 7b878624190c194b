package org.jobverdict.cli;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.time.Clock;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.service.backup.Backup;
import org.jobverdict.service.backup.BackupException;
import org.jobverdict.service.backup.Contents;
import org.jobverdict.service.database.UnusableDatabaseException;
import org.jobverdict.service.serve.StartFailure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Saves the service's database. Like serve, it has Spring on its class path. */
@Command(
    name = "backup",
    description = "Writes the service's whole database into one file, while it runs or not.",
    footerHeading = "%nExample:%n",
    footer = "  jobverdict backup jobverdict-$(date +%%F).backup")
final class BackupCommand implements Action {
  @Parameters(paramLabel = "FILE", description = "A new file, or - for standard output.")
  private String file = "";

  @Mixin private ConfigurationOptions configuration = new ConfigurationOptions();

  @Override
  public ExitStatus run(Terminal terminal, Page page) {
    boolean piped = ConfigurationOptions.filled("FILE", file).equals("-");
    if (piped && terminal.surroundings().outIsTerminal()) {
      throw new Refusal("A backup is not text for a terminal; name a file, or redirect it.");
    }
    try {
      Backup backup =
          new Backup(configuration.settings(), JobverdictCommand.version(), Clock.systemUTC());
      Contents contents = piped ? backup.write(terminal.out()) : backup.write(Path.of(file));
      terminal.say(
          "Backed up "
              + describe(contents)
              + " from the database "
              + contents.place()
              + (piped ? "." : " to " + file + "."));
      return ExitStatus.DONE;
    } catch (StartFailure | UnusableDatabaseException | BackupException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    } catch (FileAlreadyExistsException e) {
      throw new Refusal(file + " exists already; choose another name, or remove it.");
    } catch (IOException e) {
      throw new Refusal(
          (piped ? "The backup" : file) + " could not be written: " + Refusal.cause(e) + ".");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("The backup was interrupted.");
    }
  }

  static String describe(Contents contents) {
    return Figures.count(contents.jobs(), "job")
        + ", "
        + Figures.count(contents.ruleVersions(), "rule version")
        + " and "
        + Figures.count(contents.incidents(), "incident");
  }
}
