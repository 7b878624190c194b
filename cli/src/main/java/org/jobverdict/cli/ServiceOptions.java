package org.jobverdict.cli;

import java.util.Objects;
import org.jobverdict.cli.remote.Remote;
import org.jobverdict.cli.remote.RemoteJobs;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Surroundings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether {@code explain} and {@code jobs} ask a service, and which. */
final class ServiceOptions {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description =
          "The service to ask; by default JOBVERDICT_URL. If it is empty, sacct is asked."
              + " A service searches all of its clusters unless --cluster names one, and knows you by MUNGE or JOBVERDICT_TOKEN.")
  @Nullable String url;

  /** Null where the jobs are to be judged here. */
  @Nullable RemoteJobs service(Surroundings surroundings, JudgingOptions options, boolean files) {
    if (files || options.rules != null) {
      if (url != null && !url.isBlank()) {
        throw new Refusal("A service judges its own jobs by its own rules; leave out --url.");
      }
      return null;
    }
    String address =
        Objects.requireNonNullElse(
            url, surroundings.variables().getOrDefault("JOBVERDICT_URL", ""));
    return address.isBlank()
        ? null
        : new RemoteJobs(
            Remote.asUser(address.strip(), surroundings), options.readOptions().cluster());
  }
}
