package org.jobverdict.service.mail;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.UUID;
import org.jobverdict.service.remote.BoundedClient;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.settings.PublicUrl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** Posts the administrators' mail as JSON. Calls block, and fail with {@link Undelivered}. */
final class Webhook implements AutoCloseable {
  private final MailSettings.Hook settings;
  private final JsonMapper json;
  private final BoundedClient client;

  /** Chat services show {@code text}; the rest is for programs. */
  record Post(
      UUID id,
      String template,
      String cluster,
      String subject,
      String body,
      Map<String, Object> values,
      String text) {}

  Webhook(MailSettings.Hook settings, JsonMapper json) {
    this.settings = settings;
    this.json = json;
    client =
        new BoundedClient(
            "The webhook", MailSettings.PREFIX + ".webhook", settings.timeout(), 1, 1);
  }

  void send(UUID id, Mail mail, Rendered rendered, Map<String, Object> values) {
    Post post =
        new Post(
            id,
            mail.template(),
            mail.cluster(),
            rendered.subject(),
            rendered.text(),
            values,
            verbatim(rendered.subject() + "\n\n" + rendered.text().strip()));
    String url = requireNonNull(settings.url()).reveal();
    if (!PublicUrl.isWebAddress(url)) {
      throw Undelivered.forNow("The webhook's url-file no longer holds an address.");
    }
    try {
      int status =
          requireNonNull(
                  client
                      .send(HttpMethod.POST, url, this::headers, json.writeValueAsString(post))
                      .block())
              .status();
      if (status / 100 != 2) {
        throw Undelivered.forNow("The webhook answered " + status + ".");
      }
    } catch (SourceFault e) {
      throw Undelivered.forNow(String.valueOf(e.getMessage()));
    }
  }

  /** A block of code, so that a job's name makes no link or mention in a chat. */
  private static String verbatim(String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    return "```\n" + escaped.replace('`', '\'') + "\n```";
  }

  private HttpHeaders headers() {
    HttpHeaders headers = new HttpHeaders();
    headers.setContentType(MediaType.APPLICATION_JSON);
    if (settings.token() != null) {
      headers.setBearerAuth(settings.token().reveal());
    }
    return headers;
  }

  @Override
  public void close() {
    client.close();
  }
}
