package org.jobverdict.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jobverdict.service.serve.Server;
import org.springframework.boot.SpringApplication;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The real service with its console, on a free port of loopback. */
public final class Site implements AutoCloseable {
  public static final String PASSWORD = "a test password";

  private static final String TOKEN = "test-admin-token";
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static Site shared;

  private final Path dataDir;
  private final Server server;
  private final Set<String> logins = ConcurrentHashMap.newKeySet();

  /** With settings such as "jobverdict.max-requests=2". */
  public Site(String... properties) {
    try {
      dataDir = Files.createTempDirectory("jobverdict console ");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> settings = new HashMap<>();
    settings.put("server.port", "0");
    settings.put("spring.lifecycle.timeout-per-shutdown-phase", "2s");
    settings.put("jobverdict.database-url", "");
    settings.put("jobverdict.data-dir", dataDir.toString());
    settings.put("jobverdict.admin-token", TOKEN);
    for (String property : properties) {
      String[] pair = property.split("=", 2);
      settings.put(pair[0], pair[1]);
    }
    server = Server.start(settings, List.of(Console.class));
  }

  /**
   * One for all tests, which keep apart by cluster name, and leave the active rules as they were.
   */
  public static synchronized Site shared() {
    if (shared == null) {
      shared =
          new Site(
              "jobverdict.console.grafana-url=https://grafana.invalid/d/job?var-node={node}&from={from}&to={to}");
      SpringApplication.getShutdownHandlers().add(shared::close);
    }
    return shared;
  }

  public String url() {
    return server.url();
  }

  public <T> T bean(Class<T> type) {
    return server.bean(type);
  }

  /** A request of the API as an administrator, which must succeed. The path leaves out /api/v1. */
  public JsonNode api(String method, String path, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create(url() + (path.startsWith("/write") ? "" : "/api/v1") + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .header("Authorization", "Bearer " + TOKEN)
            .header("Content-Type", "application/json")
            .build();
    try {
      HttpResponse<String> answer = HTTP.send(request, HttpResponse.BodyHandlers.ofString(UTF_8));
      assertThat(answer.statusCode()).as("%s %s: %s", method, path, answer.body()).isLessThan(300);
      return JsonMapper.shared().readTree(answer.body());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public JsonNode get(String path) {
    return api("GET", path, "");
  }

  /** Makes a login with {@link #PASSWORD}, unless it exists. A user's login has the user's name. */
  public void login(String name, String role) {
    if (logins.add(name)) {
      Map<String, String> login =
          new HashMap<>(Map.of("name", name, "role", role, "password", PASSWORD));
      if (role.equals("user")) {
        login.put("user", name);
      }
      api("POST", "/logins", JsonMapper.shared().writeValueAsString(login));
    }
  }

  @Override
  public void close() {
    server.close();
    FileSystemUtils.deleteRecursively(dataDir.toFile());
  }
}
