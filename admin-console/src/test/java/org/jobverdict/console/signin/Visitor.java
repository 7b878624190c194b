package org.jobverdict.console.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Keeps cookies as a browser does, but shows each status and header, and follows no redirect. */
final class Visitor {
  static final HttpClient PLAIN =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final Pattern CSRF = Pattern.compile("name=\"csrf\" content=\"([^\"]+)\"");

  final Map<String, String> cookies = new HashMap<>();
  final Map<String, String> headers = new HashMap<>();

  private final HttpClient http;
  private final String root;

  Visitor(HttpClient http, String root) {
    this.http = http;
    this.root = root;
  }

  /** A path under the root, or a whole address. */
  HttpResponse<String> get(String path) {
    return send("GET", path, "");
  }

  HttpResponse<String> send(String method, String path, String form) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(path.startsWith("/") ? root + path : path))
            .method(method, HttpRequest.BodyPublishers.ofString(form));
    headers.forEach(request::header);
    if (!form.isEmpty() && !headers.containsKey("Content-Type")) {
      request.header("Content-Type", "application/x-www-form-urlencoded");
    }
    if (!cookies.isEmpty()) {
      request.header(
          "Cookie",
          cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
    }
    try {
      HttpResponse<String> answer =
          http.send(request.build(), HttpResponse.BodyHandlers.ofString());
      for (String line : answer.headers().allValues("Set-Cookie")) {
        HttpCookie cookie = HttpCookie.parse(line).get(0);
        cookies.compute(
            cookie.getName(), (name, old) -> cookie.hasExpired() ? null : cookie.getValue());
      }
      return answer;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** From a page that shows whether or not one is signed in. */
  String csrf() {
    Matcher token = CSRF.matcher(get("/sign-in/nothing").body());
    assertThat(token.find()).isTrue();
    return token.group(1);
  }

  HttpResponse<String> signIn(String name, String password) {
    return signIn("/sign-in", name, password);
  }

  HttpResponse<String> signIn(String path, String name, String password) {
    return send(
        "POST",
        path,
        "_csrf=%s&username=%s&password=%s".formatted(csrf(), encoded(name), encoded(password)));
  }

  /** Such as "ann user", or else the status. */
  String who() {
    HttpResponse<String> answer = get("/data/me");
    JsonNode me = JsonMapper.shared().readTree(answer.body());
    return answer.statusCode() == 200
        ? me.get("name").asString() + " " + me.get("role").asString()
        : String.valueOf(answer.statusCode());
  }

  static String location(HttpResponse<?> answer) {
    return answer
        .headers()
        .firstValue("Location")
        .orElseThrow(() -> new AssertionError(answer.statusCode() + " " + answer.body()));
  }

  static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
