package org.jobverdict.console.drafts;

import java.time.Instant;
import java.util.Map;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * A version of the rules.
 *
 * @param origin the published version that a draft began from; null in a list, as is {@code files}
 */
public record Version(
    String version,
    String status,
    String author,
    Instant created,
    String message,
    @Nullable Instant published,
    @Nullable String publishedBy,
    @Nullable String origin,
    @Nullable Map<String, String> files) {

  /** By its number, or "active". */
  public static Mono<Version> read(Visit visit, String version) {
    return visit.api().get(Link.to("/rule-sets/{}", version), Version.class);
  }

  public boolean active() {
    return status.equals("active");
  }

  public boolean draft() {
    return status.equals("draft");
  }

  public boolean retired() {
    return status.equals("retired");
  }

  public String name() {
    return (draft() ? "Draft " : "Version ") + version;
  }

  /** Of the page with all its rules. */
  public String title() {
    return active() ? "Rules" : "Rules of " + (draft() ? "draft " : "version ") + version;
  }

  /** One of its pages, such as "/review". */
  public Link page(String rest) {
    return Link.to("/rules/{}" + rest, version);
  }

  public Link rule(String name) {
    return Link.to("/rules/{}/rule/{}", version, name);
  }

  /** The form for a new rule. */
  public Link fresh(String kind) {
    return page("/new").with("kind", kind);
  }

  public Link edit(String file) {
    return page("/edit").with("file", file);
  }

  /** One of its routes in the API, such as "/tests". */
  public Link route(String rest) {
    return Link.to("/rule-sets/{}" + rest, version);
  }

  public Map<String, String> texts() {
    return files == null ? Map.of() : files;
  }
}
