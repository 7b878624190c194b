package org.jobverdict.service.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.util.HtmlUtils;

/**
 * The page behind a secret link in a mail. Scanners open such links, so only its button changes
 * anything, by posting to the same address.
 *
 * @param button null for a page that only tells
 */
public record LinkPage(String title, String text, @Nullable String button) {
  private static final String HTML =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>%1$s</title>
      <style>
      body { font: 1.1rem/1.5 system-ui, sans-serif; max-width: 36rem; margin: 3rem auto; padding: 0 1rem }
      button { font: inherit; padding: .5rem 1.5rem }
      </style>
      <main><h1>%1$s</h1><p>%2$s</p>%3$s</main>
      </html>
      """;

  /** The refusal as a page, with its status. */
  public static ResponseEntity<String> of(String title, Refusal refusal) {
    return new LinkPage(title, String.valueOf(refusal.getMessage()), null).answer(refusal.status());
  }

  public ResponseEntity<String> answer(HttpStatus status) {
    String form =
        button == null
            ? ""
            : "<form method=\"post\"><button>" + HtmlUtils.htmlEscape(button) + "</button></form>";
    return ResponseEntity.status(status)
        .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
        .header(
            "Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'")
        .body(HTML.formatted(HtmlUtils.htmlEscape(title), HtmlUtils.htmlEscape(text), form));
  }
}
