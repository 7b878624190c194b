package org.jobverdict.console.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Api;
import tools.jackson.databind.JsonNode;

/**
 * The demo's own API, so that its data takes the way of real data. Blocks, and fails on a refusal.
 */
record Client(String url, String token) {
  static final String CLUSTER = "/clusters/" + InventedSeries.CLUSTER;

  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** With a new token, whose name then stands as the author of what it does. */
  Client as(Map<String, String> grant) {
    return new Client(url, post("/tokens", grant).path("token").asString());
  }

  List<JsonNode> items(String path) {
    return send("GET", path, "").path("items").valueStream().toList();
  }

  JsonNode post(String path, Object body) {
    return send("POST", path, body);
  }

  /** A text is sent as it is, and anything else as JSON. */
  JsonNode send(String method, String path, Object body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
            .method(
                method,
                HttpRequest.BodyPublishers.ofString(
                    body instanceof String text ? text : Api.JSON.writeValueAsString(body)))
            .header("Authorization", "Bearer " + token)
            .header("Content-Type", body instanceof String ? "text/plain" : "application/json")
            .build();
    try {
      HttpResponse<String> answer = HTTP.send(request, HttpResponse.BodyHandlers.ofString(UTF_8));
      JsonNode json = Api.JSON.readTree(answer.body());
      if (answer.statusCode() >= 300 || !json.path("problems").isEmpty()) {
        throw new IllegalStateException(
            method + " " + path + " was answered with " + answer.body());
      }
      return json;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("it was stopped", e);
    }
  }
}
