package org.jobverdict.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Surroundings;

/** Proves who the caller is, with a credential that is good for one request. */
record Munge(Surroundings surroundings) {
  private static final int PATIENCE_SECONDS = 20;
  private static final String OTHERWISE = " Run this on a login node, or set JOBVERDICT_TOKEN.";

  /** The value of the header Authorization, for a request such as "GET /api/v1/me". */
  String authorization(String request) {
    Map<String, String> variables = surroundings.variables();
    List<String> arguments = new ArrayList<>();
    arguments.add(
        surroundings
            .program("munge")
            .orElseThrow(() -> new Refusal("munge was not found." + OTHERWISE))
            .toString());
    String socket = variables.getOrDefault("JOBVERDICT_MUNGE_SOCKET", "");
    if (!socket.isEmpty()) {
      arguments.add("--socket=" + socket);
    }
    try {
      Process munge = new ProcessBuilder(arguments).redirectErrorStream(true).start();
      try {
        return "Munge " + encode(munge, "jobverdict " + UUID.randomUUID() + " " + request);
      } finally {
        munge.destroyForcibly();
      }
    } catch (IOException e) {
      throw new Refusal("munge could not be run: " + Refusal.cause(e) + "." + OTHERWISE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  /** Both the payload and the credential fit into a pipe. */
  private static String encode(Process munge, String payload)
      throws IOException, InterruptedException {
    munge.getOutputStream().write(payload.getBytes(UTF_8));
    munge.getOutputStream().close();
    if (!munge.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      throw new Refusal("munge did not answer within " + PATIENCE_SECONDS + " s." + OTHERWISE);
    }
    String printed = new String(munge.getInputStream().readAllBytes(), UTF_8).strip();
    if (munge.exitValue() != 0 || !printed.matches("MUNGE:[!-~]+")) {
      throw new Refusal("munge made no credential (" + printed + ")." + OTHERWISE);
    }
    return printed;
  }
}
