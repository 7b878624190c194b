package org.jobverdict.service.munge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.service.settings.Section;
import org.jobverdict.service.settings.Sections;
import org.jobverdict.service.sources.Command;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;

/**
 * MUNGE's decoder, as the settings describe it.
 *
 * @param socket blank for the one that the programs were built with
 */
@Section("jobverdict.munge")
record Unmunge(@DefaultValue("false") boolean enabled, @DefaultValue("") String socket) {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final int MAX_OUTPUT_BYTES = 1 << 16;
  private static final Pattern DECODED =
      Pattern.compile("UID: +([^\n]+) \\((\\d+)\\)\n\n(.*)", Pattern.DOTALL);

  record Decoded(String user, String payload) {}

  /** Null unless it is enabled. */
  static @Nullable Unmunge configured(Environment configuration) {
    Unmunge settings = Sections.one(configuration, Unmunge.class);
    return settings.enabled() ? settings : null;
  }

  static Refusal refused(String why) {
    return new Refusal(HttpStatus.UNAUTHORIZED, "The MUNGE credential " + why + ".");
  }

  /** Blocks. Throws a 401 for a bad credential, and a 503 if MUNGE cannot be asked. */
  Decoded decode(String credential) {
    Command.Result result = run(credential, "unmunge", "--keys=UID");
    Matcher decoded = DECODED.matcher(result.text());
    if (result.status() != 0 || !decoded.matches()) {
      // The statuses are those of munge_err_t.
      throw switch (result.status()) {
        case 15, 16 -> refused("has expired, or the clocks of the two machines differ");
        case 17 -> refused("has been used before");
        case 2, 3, 8, 9, 10, 11, 12, 13, 14, 18 ->
            refused("is not valid here; both machines need the same MUNGE key");
        default -> unavailable("unmunge failed (" + result.complaint() + ")");
      };
    }
    if (decoded.group(1).equals("???")) {
      throw refused(
          "is of user " + decoded.group(2) + ", whom the service's machine does not know");
    }
    return new Decoded(decoded.group(1), decoded.group(3));
  }

  /** Runs one of MUNGE's programs against the configured daemon. */
  Command.Result run(String input, String... command) {
    List<String> arguments = new ArrayList<>(List.of(command));
    if (!socket.isBlank()) {
      arguments.add("--socket=" + socket.strip());
    }
    try {
      return new Command(arguments, Map.of(), PATIENCE, MAX_OUTPUT_BYTES)
          .run(input.getBytes(UTF_8));
    } catch (Command.Failure e) {
      throw unavailable(command[0] + " " + e.getMessage());
    }
  }

  static Refusal unavailable(String why) {
    return new Refusal(
        HttpStatus.SERVICE_UNAVAILABLE, "MUNGE credentials cannot be checked: " + why + ".");
  }
}
