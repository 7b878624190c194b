package org.jobverdict.console.frame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpCookie;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.util.MultiValueMap;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Mono;

/**
 * One request of someone who is signed in. A handler method gets it by declaring it.
 *
 * @param cluster the one in the path, or else the first; null while there is none
 * @param form the fields of a posted form; empty otherwise
 */
public record Visit(
    ServerWebExchange exchange,
    Shell shell,
    Caller caller,
    Api api,
    List<Cluster> clusters,
    @Nullable Cluster cluster,
    MultiValueMap<String, String> form,
    Instant now) {

  private static final String NOTE = "jobverdict-note";
  private static final int LONGEST_NOTE = 300;

  /** A cluster, with the zone in which its times are shown and typed. */
  public record Cluster(String name, ZoneId timezone) {}

  public boolean admin() {
    return caller.role() == Role.ADMIN;
  }

  /** Whether the visitor may handle disputes and incidents. */
  public boolean support() {
    return admin() || caller.role() == Role.SUPPORT;
  }

  /** Whether the visitor may see everybody's jobs, and the nodes. */
  public boolean staff() {
    return caller.user() == null;
  }

  public ZoneId zone() {
    return cluster == null ? ZoneOffset.UTC : cluster.timezone();
  }

  /** Such as 2026-03-02 10:00, in the zone that the page's foot names. */
  public String time(@Nullable Instant time) {
    return Words.time(time, zone());
  }

  /** A page, or a route of the API, under the current cluster; see {@link Link#to}. */
  public Link under(String pattern, Object... values) {
    if (cluster == null) {
      throw Refusal.notFound("There is no cluster yet.");
    }
    return Link.raw(
        Link.to("/clusters/{}", cluster.name()).path() + Link.to(pattern, values).path());
  }

  /** This page, with its query. */
  public Link here() {
    MultiValueMap<String, String> query = exchange.getRequest().getQueryParams();
    return Link.raw(exchange.getRequest().getPath().pathWithinApplication().value())
        .plus(query, query.keySet());
  }

  public String href(Link page) {
    return shell.href(page);
  }

  /** Where a script or a download finds a route of the API. */
  public String data(Link route) {
    return shell.prefix() + Relay.PATH + route;
  }

  /** Empty if it is absent. */
  public String query(String name) {
    return requireNonNullElse(exchange.getRequest().getQueryParams().getFirst(name), "").strip();
  }

  /** The link with those of this page's parameters that are named. */
  public Link passing(Link link, String... names) {
    return link.plus(exchange.getRequest().getQueryParams(), List.of(names));
  }

  /** As posted, with plain line feeds; empty if it is absent. */
  public String field(String name) {
    return field(name, "");
  }

  /** For a form that is shown again after a refusal: what was typed, or else the stored value. */
  public String field(String name, @Nullable Object stored) {
    String typed = form.getFirst(name);
    return typed != null ? typed.replace("\r\n", "\n") : stored == null ? "" : stored.toString();
  }

  public ResponseEntity<String> show(Page page) {
    return show(HttpStatus.OK, page);
  }

  public ResponseEntity<String> show(HttpStatusCode status, Page page) {
    if (!note().isEmpty()) {
      setNote("", Duration.ZERO);
    }
    return Shell.render(status, page.template(), Map.of("visit", this, "page", page));
  }

  public ResponseEntity<String> redirect(Link page) {
    return ResponseEntity.status(HttpStatus.SEE_OTHER).location(URI.create(href(page))).build();
  }

  /** After a change: the next page says in a sentence what was done. */
  public ResponseEntity<String> done(String note, Link page) {
    setNote(
        UriUtils.encode(StringUtils.abbreviate(note, LONGEST_NOTE), UTF_8), Duration.ofMinutes(1));
    return redirect(page);
  }

  /** The outcome of a change or, if it was refused for what was typed, the form with the cause. */
  public Mono<ResponseEntity<String>> orAgain(
      Mono<ResponseEntity<String>> change, Function<Refusal, Mono<? extends Page>> again) {
    return change.onErrorResume(
        Refusal.class,
        refusal ->
            List.of(400, 409, 413, 422).contains(refusal.status().value())
                ? again.apply(refusal).map(page -> show(refusal.status(), page))
                : Mono.error(refusal));
  }

  /** What the last change did; empty if there was none. */
  public String note() {
    HttpCookie cookie = exchange.getRequest().getCookies().getFirst(NOTE);
    return cookie == null || !cookie.getValue().matches("([^%]|%\\p{XDigit}{2})*+")
        ? ""
        : UriUtils.decode(cookie.getValue(), UTF_8);
  }

  private void setNote(String value, Duration age) {
    exchange
        .getResponse()
        .addCookie(
            ResponseCookie.from(NOTE, value)
                .path(shell.prefix() + "/")
                .httpOnly(true)
                .secure("https".equals(exchange.getRequest().getURI().getScheme()))
                .sameSite("Lax")
                .maxAge(age)
                .build());
  }
}
