package org.jobverdict.cli.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jobverdict.cli.ServeProcess;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One place in the site, which a new process takes whenever the last has ended. */
final class Replica implements AutoCloseable {
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Path dir;
  private final Map<String, String> variables;
  private final List<ServeProcess> started = new ArrayList<>();
  private volatile ServeProcess process;
  private volatile String url;

  Replica(Path dir, String databaseUrl) throws IOException {
    this.dir = dir;
    variables = Map.of("JOBVERDICT_DATABASE_URL", databaseUrl);
    start();
  }

  /** Does not wait until it is ready. */
  void start() throws IOException {
    url = null;
    process = ServeProcess.start(dir, variables);
    started.add(process);
  }

  void awaitReady() throws IOException {
    url = process.url();
  }

  /** Of every process that has had this place. */
  List<String> log() throws IOException {
    List<String> lines = new ArrayList<>();
    for (ServeProcess each : started) {
      lines.addAll(each.err().lines().toList());
    }
    return lines;
  }

  ServeProcess process() {
    return process;
  }

  long pid() {
    return process.handle().pid();
  }

  URI uri(String path) throws IOException {
    String root = url;
    if (root == null) {
      throw new ConnectException("It is still starting");
    }
    return URI.create(root + (path.startsWith("/actuator") ? "" : "/api/v1") + path);
  }

  HttpRequest.Builder request(String path) throws IOException {
    return HttpRequest.newBuilder(uri(path))
        .timeout(ServeProcess.PATIENCE)
        .header("Authorization", "Bearer " + ServeProcess.TOKEN);
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return HTTP.send(request(path).build(), HttpResponse.BodyHandlers.ofString());
  }

  HttpResponse<String> post(String path, String body) throws IOException, InterruptedException {
    return HTTP.send(
        request(path)
            .header("Content-Type", body.startsWith("{") ? "application/json" : "text/plain")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** The sum over its labels. Fails if there is no such metric. */
  double metric(String name) throws IOException, InterruptedException {
    return get("/actuator/prometheus")
        .body()
        .lines()
        .filter(line -> line.startsWith(name + "{"))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .reduce(Double::sum)
        .orElseThrow();
  }

  /** The body of an answer that must be a success. */
  static JsonNode json(HttpResponse<String> answer) {
    assertThat(answer.statusCode()).as("%s: %s", answer.uri(), answer.body()).isBetween(200, 299);
    return JsonMapper.shared().readTree(answer.body());
  }

  @Override
  public void close() throws InterruptedException {
    process.kill();
  }
}
