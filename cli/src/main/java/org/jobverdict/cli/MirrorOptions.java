package org.jobverdict.cli;

import java.nio.file.Path;
import org.jobverdict.cli.remote.Remote;
import org.jobverdict.cli.remote.RemoteRules;
import org.jobverdict.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The folder and the service that {@code rules pull} and {@code rules push} keep in step. */
final class MirrorOptions {
  @Parameters(paramLabel = "DIR", description = "The folder of rules.")
  private Path folder = Path.of("");

  @Option(
      names = "--url",
      paramLabel = "URL",
      description =
          "The service; by default JOBVERDICT_URL. JOBVERDICT_TOKEN holds an admin token.")
  private @Nullable String url;

  Path folder() {
    ReadingOptions.refuseEmpty("DIR", folder.toString());
    return folder;
  }

  RemoteRules service(Terminal terminal) {
    return new RemoteRules(
        Remote.at(url, terminal.surroundings().variables()), new RuleSource(folder())::describe);
  }
}
