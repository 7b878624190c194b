package org.jobverdict.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.cli.terminal.Surroundings;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** A service's API. Redirects are not followed, so the token goes only where it was sent. */
public final class Remote {
  private static final Duration CONNECTING = Duration.ofSeconds(10);
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final int MAX_TOKEN_BYTES = 4096;
  private static final int MAX_ANSWER_BYTES = 64 << 20;

  private final String url;
  private final UnaryOperator<String> authorization;
  private final String hint;
  private final Duration patience;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .connectTimeout(CONNECTING)
          .build();

  /**
   * What the service said.
   *
   * @param body missing unless it was JSON
   */
  record Answer(int status, JsonNode body) {}

  Remote(String url, String token, Duration patience) {
    this(url, request -> "Bearer " + token, " Check JOBVERDICT_TOKEN.", patience);
  }

  /** The authorization is that of a request such as "GET /api/v1/me"; the hint follows a 401. */
  private Remote(String url, UnaryOperator<String> authorization, String hint, Duration patience) {
    this.url = url.replaceFirst("/+$", "");
    this.authorization = authorization;
    this.hint = hint;
    this.patience = patience;
  }

  /** The address comes from the flag, or else from the environment, as the token does. */
  public static Remote at(@Nullable String flag, Map<String, String> variables) {
    String url = Objects.requireNonNullElse(flag, variables.getOrDefault("JOBVERDICT_URL", ""));
    requirePlain(url);
    return withToken(url, token(variables));
  }

  private static Remote withToken(String url, String token) {
    if (!token.matches("[!-~]+")) {
      throw new Refusal(
          "Set JOBVERDICT_TOKEN to a token of the service, or JOBVERDICT_TOKEN_FILE to a file that holds one.");
    }
    return new Remote(url, token, PATIENCE);
  }

  /** With the token if there is one, or else with a MUNGE credential for each request. */
  public static Remote asUser(String url, Surroundings surroundings) {
    String token = token(surroundings.variables());
    requirePlain(url);
    if (!token.isEmpty()) {
      return withToken(url, token);
    }
    return new Remote(
        url,
        new Munge(surroundings)::authorization,
        " Tell the site's staff, or set JOBVERDICT_TOKEN.",
        PATIENCE);
  }

  /** Empty if none is given. */
  private static String token(Map<String, String> variables) {
    String token = variables.getOrDefault("JOBVERDICT_TOKEN", "").strip();
    String file = variables.getOrDefault("JOBVERDICT_TOKEN_FILE", "");
    if (!token.isEmpty() || file.isEmpty()) {
      return token;
    }
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readNBytes(MAX_TOKEN_BYTES), UTF_8).strip();
    } catch (IOException e) {
      // The name is left out, since it may be the token itself.
      throw new Refusal("JOBVERDICT_TOKEN_FILE must name a file that this user can read.");
    }
  }

  private static void requirePlain(String url) {
    if (!plainAddress(url)) {
      throw new Refusal(
          "Give the service's address with --url or JOBVERDICT_URL, as in http://localhost:8080,"
              + " with no password or query in it.");
    }
  }

  /** The path is that below /api/v1. */
  Answer get(String path) {
    return send(request("GET", path).build());
  }

  Answer post(String path, Object body) {
    byte[] json = JsonMapper.shared().writeValueAsBytes(body);
    return send(
        request("POST", path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(json))
            .build());
  }

  /** For an answer that the caller has no better words for. */
  Refusal unexpected(Answer answer) {
    String detail = answer.body().path("detail").stringValue("");
    if (answer.status() / 100 == 3) {
      detail = "That is a redirect, which is not followed. Give the service's own address.";
    } else if (detail.isEmpty()) {
      detail = "That is not what a jobverdict service answers. Check the address.";
    } else if (answer.status() == 401 || answer.status() == 403) {
      detail += hint;
    }
    return new Refusal(url + " answered " + answer.status() + ". " + detail);
  }

  private HttpRequest.Builder request(String method, String path) {
    return HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
        .header("Authorization", authorization.apply(method + " /api/v1" + path));
  }

  /** A request's own timeout ends with the headers, and would let a body trickle for ever. */
  private Answer send(HttpRequest request) {
    try {
      return http.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream())
          .thenApplyAsync(Remote::read)
          .get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new Refusal(url + " did not answer within " + patience.toSeconds() + " s.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("Interrupted while waiting for " + url + ".");
    } catch (ExecutionException e) {
      Throwable cause =
          e.getCause() instanceof UncheckedIOException io ? io.getCause() : e.getCause();
      String reason =
          cause == null || cause instanceof ConnectException ? null : cause.getMessage();
      throw new Refusal(
          url + ": " + Objects.requireNonNullElse(reason, "no service can be reached there") + ".");
    }
  }

  private static Answer read(HttpResponse<InputStream> response) {
    try (InputStream in = response.body()) {
      byte[] bytes = in.readNBytes(MAX_ANSWER_BYTES + 1);
      if (bytes.length > MAX_ANSWER_BYTES) {
        throw new IOException("the answer is larger than 64 MiB");
      }
      return new Answer(response.statusCode(), JsonMapper.shared().readTree(bytes));
    } catch (JacksonException e) {
      return new Answer(response.statusCode(), MissingNode.getInstance());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean plainAddress(String url) {
    try {
      URI uri = new URI(url);
      return url.matches("(?i)https?://[^?#@]*") && uri.getHost() != null && uri.getPort() <= 65535;
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
