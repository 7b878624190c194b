package org.jobverdict.console.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.web.server.csrf.CsrfToken;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * What even a page for someone who is not signed in needs.
 *
 * @param prefix the path under which a reverse proxy shows the service; empty for none
 * @param csrf the token that every form and script sends with a change
 * @param demo whether the data is invented
 */
public record Shell(String prefix, String csrf, boolean demo) {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  public static Mono<Shell> of(ServerWebExchange exchange, boolean demo) {
    String prefix = exchange.getRequest().getPath().contextPath().value();
    return exchange
        .<Mono<CsrfToken>>getAttributeOrDefault(CsrfToken.class.getName(), Mono.empty())
        .map(CsrfToken::getToken)
        .defaultIfEmpty("")
        .map(token -> new Shell(prefix, token, demo));
  }

  public String href(Link link) {
    return prefix + link;
  }

  /** Of a file in console-assets, or of a WebJar's as in {@code codemirror/lib/codemirror.js}. */
  public String asset(String name) {
    return prefix + Assets.PATH + name;
  }

  /** For a template that takes this as "shell", in place of a visit. */
  public ResponseEntity<String> show(HttpStatusCode status, Page page) {
    return render(status, page.template(), Map.of("shell", this, "page", page));
  }

  static ResponseEntity<String> render(
      HttpStatusCode status, String template, Map<String, Object> parameters) {
    StringOutput html = new StringOutput();
    TEMPLATES.render(template, parameters, html);
    return ResponseEntity.status(status)
        .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
        .body(html.toString());
  }
}
