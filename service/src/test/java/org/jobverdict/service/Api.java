package org.jobverdict.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls the API as a script would: paths go out exactly as they are written. */
public record Api(String url, String token) {
  public static final JsonMapper JSON = new JsonMapper();

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** One answer. */
  public record Answer(HttpResponse<String> response) {
    public Answer is(int status) {
      assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
      return this;
    }

    public JsonNode json() {
      return JSON.readTree(response.body());
    }

    public List<String> lines() {
      return response.body().lines().toList();
    }

    /** The detail of the problem document that this must be. */
    public String problem(int status) {
      is(status);
      assertThat(header("Content-Type")).startsWith("application/problem+json");
      return json().required("detail").asString();
    }

    public String header(String name) {
      return response.headers().firstValue(name).orElse("");
    }
  }

  public static Api admin(TestService service) {
    return new Api(service.url(), service.adminToken());
  }

  /** With a new token of that role, and for that user if the role is "user". */
  public Api as(String role, String user) {
    String owner = role.equals("user") ? ", \"user\": \"" + user + "\"" : "";
    String body = "{\"name\": \"test\", \"role\": \"" + role + "\"" + owner + "}";
    return new Api(url, json("POST", "/tokens", body).is(201).json().required("token").asString());
  }

  public Answer get(String path, String... headers) {
    return send("GET", path, BodyPublishers.noBody(), headers);
  }

  /** With the content type that curl gives a file. */
  public Answer post(String path, String body) {
    return send(
        "POST",
        path,
        BodyPublishers.ofString(body),
        "Content-Type",
        "application/x-www-form-urlencoded");
  }

  public Answer json(String method, String path, String body) {
    return send(method, path, BodyPublishers.ofString(body), "Content-Type", "application/json");
  }

  /** Imports a file, which must succeed. */
  public JsonNode store(String cluster, String file) {
    return post("/clusters/" + cluster + "/imports", file).is(200).json();
  }

  /** Every verdict of a cluster, as served. */
  public List<String> verdicts(String cluster) {
    return get("/clusters/" + cluster + "/jobs?format=ndjson").is(200).lines();
  }

  /** The ids on one page of a list. */
  public List<String> ids(String path) {
    return get(path)
        .is(200)
        .json()
        .required("items")
        .valueStream()
        .map(item -> item.get("id").asString())
        .toList();
  }

  public Answer send(String method, String path, BodyPublisher body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
            .method(method, body)
            .header("Authorization", "Bearer " + token);
    try {
      return new Answer(
          HTTP.send(
              (headers.length == 0 ? request : request.headers(headers)).build(),
              HttpResponse.BodyHandlers.ofString(UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Asks again until the answer is as wanted. */
  public static <T> T eventually(Supplier<T> question, Predicate<T> wanted) {
    Duration patience = Duration.ofSeconds(90);
    return Mono.fromSupplier(question)
        .subscribeOn(Schedulers.boundedElastic())
        .filter(wanted)
        .repeatWhenEmpty(tries -> tries.delayElements(Duration.ofMillis(100)))
        .block(patience);
  }
}
