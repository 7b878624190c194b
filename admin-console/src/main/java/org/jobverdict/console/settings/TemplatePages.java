package org.jobverdict.console.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.http.HttpMethod.DELETE;
import static org.springframework.http.HttpMethod.POST;
import static org.springframework.http.HttpMethod.PUT;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import reactor.core.publisher.Mono;

/** The wording of mails, with a preview. */
@Controller
public class TemplatePages {
  private static final String POLICY = "Content-Security-Policy";

  /** Mails are styled inline. The sandbox also gives the preview an origin of its own. */
  private static final String INERT =
      "sandbox; default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'; frame-ancestors 'self'";

  /** A content policy does not stop a preconnect, which a nested document could hold too. */
  private static final Pattern CONNECTING = Pattern.compile("(?i)<(?=link|meta|i?frame)");

  /** One kind of mail; {@code edited} is null while it has the default wording. */
  public record Template(
      String name,
      String description,
      String subject,
      String text,
      String html,
      List<String> names,
      @Nullable Instant edited,
      @Nullable String editedBy) {
    public Link page(String rest) {
      return Link.to("/settings/templates/{}" + rest, name);
    }
  }

  /** A template filled with its example. */
  public record Preview(String subject, String text, String html) {}

  /** All kinds of mail. */
  public record Templates(List<Template> all) implements Page {
    @Override
    public String template() {
      return "settings/templates.jte";
    }
  }

  /** There is either a preview or an error. */
  public record Wording(Template stored, @Nullable Preview preview, @Nullable String error)
      implements Page {
    @Override
    public String template() {
      return "settings/template.jte";
    }
  }

  @GetMapping("/settings/templates")
  Mono<ResponseEntity<String>> list(Visit visit) {
    return visit
        .api()
        .all(Link.to("/mail-templates"), Template.class)
        .collectList()
        .map(Templates::new)
        .map(visit::show);
  }

  @GetMapping("/settings/templates/{name}")
  Mono<ResponseEntity<String>> show(Visit visit, @PathVariable String name) {
    return previewed(visit, name, Map.of());
  }

  @PostMapping("/settings/templates/{name}")
  Mono<ResponseEntity<String>> change(Visit visit, @PathVariable String name) {
    Map<String, String> parts =
        Map.of(
            "subject",
            visit.field("subject"),
            "text",
            visit.field("text"),
            "html",
            visit.field("html"));
    Mono<ResponseEntity<String>> change =
        switch (visit.field("do")) {
          case "save" ->
              visit
                  .api()
                  .send(PUT, route(name, ""), parts, Template.class)
                  .map(
                      saved ->
                          visit.done(
                              "Saved. Mails sent from now on read like this.", saved.page("")));
          case "reset" ->
              visit
                  .api()
                  .send(DELETE, route(name, ""), null, Template.class)
                  .map(reset -> visit.done("It has the default wording again.", reset.page("")));
          default -> previewed(visit, name, parts);
        };
    return visit.orAgain(
        change,
        refusal ->
            visit
                .api()
                .get(route(name, ""), Template.class)
                .map(stored -> new Wording(stored, null, refusal.getMessage())));
  }

  /** The HTML part as a document for the page's frame, which can neither run nor load anything. */
  @PostMapping("/settings/templates/{name}/html")
  Mono<ResponseEntity<String>> html(Visit visit, @PathVariable String name) {
    return visit
        .api()
        .send(POST, route(name, "/preview"), Map.of("html", visit.field("html")), Preview.class)
        .map(
            preview ->
                ResponseEntity.ok()
                    .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                    .header(POLICY, INERT)
                    .header("X-Frame-Options", "SAMEORIGIN")
                    .header("X-DNS-Prefetch-Control", "off")
                    .body(
                        "<!doctype html><style>body { font: 15px system-ui, sans-serif } a, area { pointer-events: none }</style>"
                            + CONNECTING.matcher(preview.html()).replaceAll("<inert-")));
  }

  private static Mono<ResponseEntity<String>> previewed(
      Visit visit, String name, Map<String, String> parts) {
    return Mono.zip(
            visit.api().get(route(name, ""), Template.class),
            visit.api().send(POST, route(name, "/preview"), parts, Preview.class),
            (stored, preview) -> new Wording(stored, preview, null))
        .doOnNext(page -> allowOwnFrames(visit.exchange().getResponse()))
        .map(visit::show);
  }

  /** Spring Security writes the console's policy at the last moment, just ahead of this. */
  private static void allowOwnFrames(ServerHttpResponse response) {
    response.beforeCommit(
        () ->
            Mono.fromRunnable(
                () -> {
                  HttpHeaders headers = response.getHeaders();
                  headers.set(POLICY, "frame-src 'self'; " + headers.getFirst(POLICY));
                }));
  }

  private static Link route(String name, String rest) {
    return Link.to("/mail-templates/{}" + rest, name);
  }
}
