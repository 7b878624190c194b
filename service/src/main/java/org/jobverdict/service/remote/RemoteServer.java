package org.jobverdict.service.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import org.jobverdict.service.remote.BoundedClient.Answer;
import org.jobverdict.service.settings.Secret;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** One cluster's server of series. Every failure is a {@link SourceFault}. Thread-safe. */
public final class RemoteServer implements AutoCloseable {
  private static final int MAX_ANSWER_MIB = 32;
  private static final JsonMapper JSON = new JsonMapper();

  private final String title;
  private final String section;
  private final String url;
  private final Endpoint endpoint;
  private final BoundedClient client;

  RemoteServer(String cluster, Endpoint endpoint) {
    this.url = endpoint.url().strip().replaceFirst("/+$", "");
    this.title = endpoint.product().title() + " at " + URI.create(url).getAuthority();
    this.section = "jobverdict.clusters." + cluster + "." + endpoint.product().section();
    this.endpoint = endpoint;
    client =
        new BoundedClient(
            title, section, endpoint.timeout(), endpoint.concurrency(), MAX_ANSWER_MIB);
  }

  /** As in "Prometheus at monitor:9090". */
  public String title() {
    return title;
  }

  /** The full name of one of this server's settings. */
  public String setting(String name) {
    return section + "." + name;
  }

  /** Sends a form and reads the JSON that comes back, which it emits off the event loop. */
  public <T> Mono<T> ask(Map<String, String> form, Class<T> type) {
    return ask(endpoint.product().path(), form, type);
  }

  /** The same, at another path than that of queries. */
  public <T> Mono<T> ask(String path, Map<String, String> form, Class<T> type) {
    return exchange(path, form).map(answer -> read(answer.body(), type));
  }

  /** Reads the body of an answer. */
  public <T> T read(byte[] body, Class<T> type) {
    T answer;
    try {
      answer = JSON.readValue(body, type);
    } catch (JacksonException e) {
      throw nonsense();
    }
    if (answer == null) {
      throw nonsense();
    }
    return answer;
  }

  /** How far the server's clock is ahead of ours, to a second; empty if it does not tell. */
  Mono<Duration> clockAhead(Map<String, String> form, Clock clock) {
    return exchange(endpoint.product().path(), form)
        .mapNotNull(Answer::date)
        .map(date -> Duration.between(clock.instant(), date));
  }

  public SourceFault nonsense() {
    return new SourceFault(title + " sent something other than the answer to a query", rootFix());
  }

  /** For an answer that came with a warning. */
  public SourceFault doubt(String warning) {
    return new SourceFault(
        title + " gave an answer that may be incomplete " + quote(warning),
        "check the stores behind it");
  }

  /** For an error that the server explained. */
  public SourceFault refusal(String error) {
    String what = title + " refused a query " + quote(error);
    return error.matches("(?s).*(too many samples|max-select-\\w+ limit).*")
        ? SourceFault.tooMuch(what, "raise that limit of the server")
        : new SourceFault(what, "check " + section + " and the server's log");
  }

  /** A proxy may repeat the request's headers in its complaint. */
  private String quote(String words) {
    String credentials = headers().getFirst(HttpHeaders.AUTHORIZATION);
    Secret password = endpoint.password();
    String safe = words;
    if (credentials != null) {
      safe = safe.replace(credentials.split(" ", 2)[1], "[secret]");
    }
    return SourceFault.quote(password == null ? safe : safe.replace(password.reveal(), "[secret]"));
  }

  private String rootFix() {
    return "check that " + setting("url") + " is the root of its API";
  }

  private Mono<Answer> exchange(String path, Map<String, String> form) {
    String body =
        form.entrySet().stream()
            .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
            .collect(Collectors.joining("&"));
    return client.send(HttpMethod.POST, url + path, this::headers, body).map(this::accepted);
  }

  private HttpHeaders headers() {
    HttpHeaders all = new HttpHeaders();
    endpoint.headers().forEach(all::set);
    all.setContentType(MediaType.APPLICATION_FORM_URLENCODED);
    all.set(HttpHeaders.ACCEPT, MediaType.APPLICATION_JSON_VALUE);
    Secret token = endpoint.token();
    Secret password = endpoint.password();
    String user = endpoint.user();
    if (token != null) {
      String text = token.reveal();
      if (!text.matches("[ -~]+")) {
        throw new SourceFault(
            "The token for " + title + " is not one line of ASCII", "check " + setting("token"));
      }
      all.set(HttpHeaders.AUTHORIZATION, endpoint.product().tokenScheme() + " " + text);
    } else if (user != null && password != null) {
      all.setBasicAuth(user, password.reveal(), UTF_8);
    }
    return all;
  }

  private Answer accepted(Answer answer) {
    int status = answer.status();
    String what = title + " answered " + status;
    if (status == 200) {
      return answer;
    }
    if (status == 401 || status == 403) {
      throw new SourceFault(
          what + " and denied access", "check " + setting("token") + ", or user and password");
    }
    if (status / 100 == 3) {
      throw new SourceFault(
          what + ", a redirect, which is not followed", "put its target in " + setting("url"));
    }
    String error = explanation(answer.body());
    if (!error.isEmpty()) {
      throw refusal(error);
    }
    throw new SourceFault(
        what, status == 404 || status == 405 ? rootFix() : "look at the server's log");
  }

  private static String explanation(byte[] body) {
    try {
      var document = JSON.readTree(body);
      return document.path(document.has("error") ? "error" : "message").asString("");
    } catch (JacksonException notJson) {
      return "";
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
