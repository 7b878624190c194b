package org.jobverdict.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP answer to a request that was sent exactly as written, with nothing encoded or added. */
public record Answer(int status, HttpHeaders headers, String body) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** The request is such as "GET /api/v1/me". A null authorization or JSON body is left out. */
  public static Answer to(
      TestService service, String request, String authorization, String json, String... headers) {
    String[] words = request.split(" ", 2);
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(URI.create(service.url() + words[1]))
            .timeout(Duration.ofMinutes(1))
            .method(
                words[0],
                json == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(json));
    if (authorization != null) {
      builder.header("Authorization", authorization);
    }
    if (json != null) {
      builder.header("Content-Type", "application/json");
    }
    for (int i = 0; i < headers.length; i += 2) {
      builder.setHeader(headers[i], headers[i + 1]);
    }
    try {
      HttpResponse<InputStream> response =
          HTTP.send(builder.build(), HttpResponse.BodyHandlers.ofInputStream());
      HttpHeaders received = new HttpHeaders();
      response.headers().map().forEach(received::addAll);
      try (InputStream body = response.body()) {
        boolean endless =
            MediaType.TEXT_EVENT_STREAM.equalsTypeAndSubtype(received.getContentType());
        return new Answer(
            response.statusCode(), received, endless ? "" : new String(body.readAllBytes(), UTF_8));
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(request, e);
    }
  }

  public static Answer toAdmin(
      TestService service, String request, String json, String... headers) {
    return to(service, request, "Bearer " + service.adminToken(), json, headers);
  }

  public static String basic(String name, String password) {
    return "Basic " + HttpHeaders.encodeBasicAuth(name, password, UTF_8);
  }

  public JsonNode json() {
    return JsonMapper.shared().readTree(body);
  }

  public Answer is(int expected) {
    assertThat(status).as(body).isEqualTo(expected);
    return this;
  }

  /** Asserts a problem document whose detail has these words, and nothing of the insides. */
  public Answer isProblem(int expected, String words) {
    is(expected);
    assertThat(headers.getContentType()).isEqualTo(MediaType.APPLICATION_PROBLEM_JSON);
    assertThat(json().get("status").asInt()).isEqualTo(expected);
    assertThat(json().get("detail").asString())
        .contains(words)
        .doesNotContain("Exception", "org.", "java.");
    if (expected == 429 || expected == 503) {
      assertThat(Integer.parseInt(headers.getFirst("Retry-After"))).isBetween(1, 60);
    }
    return this;
  }
}
