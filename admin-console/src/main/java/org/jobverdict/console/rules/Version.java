package org.jobverdict.console.rules;

import java.time.Instant;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * One version of the rules.
 *
 * @param status active, draft or retired
 */
public record Version(
    String version,
    String status,
    String author,
    Instant created,
    String message,
    @Nullable Instant published,
    @Nullable String publishedBy) {

  /** By its number, or "active". */
  static Mono<Version> of(Visit visit, String version) {
    return visit.api().get(Link.to("/rule-sets/{}", version), Version.class);
  }

  public boolean active() {
    return status.equals("active");
  }

  public boolean draft() {
    return status.equals("draft");
  }

  public String title() {
    return active() ? "Rules" : "Rules of " + (draft() ? "draft " : "version ") + version;
  }

  public Link page() {
    return Link.to("/rules/{}", version);
  }

  public Link rule(String name) {
    return Link.to("/rules/{}/rule/{}", version, name);
  }

  public Link fresh(String kind) {
    return Link.to("/rules/{}/new", version).with("kind", kind);
  }

  public Link editor() {
    return Link.to("/rules/{}/edit", version);
  }

  public Link review() {
    return Link.to("/rules/{}/review", version);
  }
}
