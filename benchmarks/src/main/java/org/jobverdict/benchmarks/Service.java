package org.jobverdict.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A {@code jobverdict serve} with an empty embedded database, and the launcher's heap of 1 GiB. */
final class Service implements AutoCloseable {
  final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  final String adminToken = UUID.randomUUID().toString();
  final Path folder = Files.createTempDirectory("service");
  final Process process;
  final String url;

  Service() throws IOException, InterruptedException {
    this(Map.of());
  }

  Service(Map<String, String> settings) throws IOException, InterruptedException {
    ProcessBuilder serve =
        new ProcessBuilder("./jobverdict", "serve", "--port", "0", "--data-dir", folder + "/data")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile());
    serve.environment().putAll(settings);
    serve.environment().put("JOBVERDICT_ADMIN_TOKEN", adminToken);
    serve
        .environment()
        .merge("JAVA_OPTS", " -Xlog:gc:file=" + folder + "/gc:none:filecount=0", String::concat);
    process = serve.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    url = Programs.await(process, folder.resolve("log"), "(http://127.0.0.1:\\d+)\\D");
  }

  /** As the administrator. */
  HttpRequest.Builder request(String route) {
    return HttpRequest.newBuilder(URI.create(url + "/api/v1" + route))
        .header("Authorization", "Bearer " + adminToken);
  }

  /** Fails unless the answer is a success. */
  String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> answer = http.send(request.build(), BodyHandlers.ofString());
    if (answer.statusCode() >= 300) {
      throw new IllegalStateException(answer + ": " + answer.body());
    }
    return answer.body();
  }

  JsonNode get(String route) throws IOException, InterruptedException {
    return JsonMapper.shared().readTree(send(request(route)));
  }

  JsonNode post(String route, BodyPublisher body) throws IOException, InterruptedException {
    return JsonMapper.shared()
        .readTree(send(request(route).header("Content-Type", "application/json").POST(body)));
  }

  JsonNode post(String route, Map<String, ?> json) throws IOException, InterruptedException {
    return post(route, BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(json)));
  }

  String token(Map<String, String> grant) throws IOException, InterruptedException {
    return post("/tokens", grant).get("token").asString();
  }

  /** Lets PostgreSQL's programs log in to its database. */
  Map<String, String> database() throws IOException {
    Path postgres = folder.resolve("data/embedded-postgres");
    return Map.of(
        "PGHOST", "127.0.0.1",
        "PGPORT", Files.readAllLines(postgres.resolve("data/postmaster.pid")).get(3),
        "PGDATABASE", "postgres",
        "PGUSER", "jobverdict",
        "PGPASSWORD", Files.readString(postgres.resolve("password")).strip());
  }

  String sql(String command) throws IOException, InterruptedException {
    return Programs.run(database(), List.of("psql", "-XAt", "-c", command)).strip();
  }

  long number(String query) throws IOException, InterruptedException {
    return Long.parseLong(sql(query));
  }

  void awaitNone(String rows) throws IOException, InterruptedException {
    while (number("select count(*) from " + rows) > 0) {
      Thread.sleep(200);
    }
  }

  int peakHeapMib() throws IOException {
    return Pattern.compile("->(\\d+)M")
        .matcher(Files.readString(folder.resolve("gc")))
        .results()
        .mapToInt(match -> Integer.parseInt(match.group(1)))
        .max()
        .orElseThrow();
  }

  private void stop() {
    process.destroy();
    process.onExit().join();
  }

  @Override
  public void close() throws IOException {
    stop();
    new ProcessBuilder("rm", "-r", folder.toString()).start().onExit().join();
  }
}
