package org.jobverdict.service.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.Daemon;
import org.jobverdict.service.sources.Command;

/** The script that sites install, with a configuration. */
public record Hook(Path configuration) {
  static final Path SCRIPT = Path.of("../deploy/slurm/jobverdict-hook").toAbsolutePath();

  public static Hook with(Path dir, String... lines) throws IOException {
    Daemon.require("curl");
    return new Hook(Files.write(Files.createTempFile(dir, "hook", ".conf"), List.of(lines)));
  }

  /** What a job of ann on two cores of n1 gives a hook; later pairs replace earlier ones. */
  static Map<String, String> variables(String context, String id, String... more) {
    Map<String, String> variables = new HashMap<>();
    variables.put("SLURM_SCRIPT_CONTEXT", context);
    variables.put("SLURM_JOB_ID", id);
    variables.put("SLURM_JOB_USER", "ann");
    variables.put("SLURM_JOB_CPUS_PER_NODE", "2");
    variables.put(context.endsWith("ctld") ? "SLURM_JOB_NODELIST" : "SLURMD_NODENAME", "n1");
    for (String pair : more) {
      variables.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
    }
    return variables;
  }

  static String message(Instant at, String context, String id, String... more) {
    StringBuilder text = new StringBuilder("TIME=" + at.getEpochSecond() + "\n");
    variables(context, id, more).forEach((key, value) -> text.append(key + "=" + value + "\n"));
    return text.toString();
  }

  public String forSandbox() {
    return "#!/bin/sh\nexec '" + SCRIPT + "' '" + configuration + "'\n";
  }

  /** As Slurm runs it: it must succeed in silence. */
  void run(Map<String, String> variables) throws Command.Failure {
    succeed(variables, "" + SCRIPT, "" + configuration);
  }

  /** Its second half, which returns when the message is sent. */
  void send(Instant at, Map<String, String> variables) throws Command.Failure {
    succeed(variables, "" + SCRIPT, "--send", "" + configuration, "" + at.getEpochSecond());
  }

  private static void succeed(Map<String, String> variables, String... command)
      throws Command.Failure {
    Command.Result result =
        new Command(List.of(command), variables, Duration.ofMinutes(1), 1000).run();
    assertThat(result.text() + result.complaint()).isEmpty();
    assertThat(result.status()).isZero();
  }
}
