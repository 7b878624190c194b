package org.jobverdict.service.mail;

import static org.jobverdict.service.database.Cells.text;
import static org.jobverdict.service.database.Cells.time;

import com.samskivert.mustache.MustacheException;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** The features' templates, and the site's edits of them. */
@Component
public class Templates {
  static final TypeReference<Map<String, Object>> VALUES = new TypeReference<>() {};

  private static final Logger LOG = LoggerFactory.getLogger(Templates.class);

  private final DatabaseClient database;
  private final JsonMapper json;
  private final Clock clock;
  private final SingletonSupplier<List<Template>> defaults;

  /** A template as it is in force; it is the default unless {@code edited} is given. */
  record Current(
      Template template, Template shipped, @Nullable Instant edited, @Nullable String editedBy) {

    /** An edit that worked on the example may fail on real values, and must not lose the mail. */
    Rendered fill(Map<String, ?> values) {
      try {
        return Filling.of(template, values);
      } catch (MustacheException e) {
        if (edited == null) {
          throw e;
        }
        LOG.warn("The default stood in for the template {}: {}.", template.name(), e.getMessage());
        return Filling.of(shipped, values);
      }
    }
  }

  Templates(
      DatabaseClient database, JsonMapper json, Clock clock, ObjectProvider<TemplateSet> sets) {
    this.database = database;
    this.json = json;
    this.clock = clock;
    // Late, so that a bean can both bring templates and use this one.
    defaults =
        SingletonSupplier.of(
            () ->
                sets.stream()
                    .flatMap(set -> set.templates().stream())
                    .sorted(Comparator.comparing(Template::name))
                    .toList());
  }

  /** What the letter would say now, with secret links blanked. Nothing is stored or sent. */
  public Mono<Rendered> render(Letter letter) {
    return require(letter.template())
        .map(current -> current.fill(json.treeToValue(Outbox.keptValues(json, letter), VALUES)));
  }

  /** The first call reads the class path. */
  List<Template> defaults() {
    return defaults.obtain();
  }

  /** Emits off the event loop. */
  Mono<Current> require(String name) {
    return Mono.fromSupplier(() -> shipped(name))
        .subscribeOn(Schedulers.boundedElastic())
        .flatMap(this::current)
        .publishOn(Schedulers.boundedElastic());
  }

  private Template shipped(String name) {
    return defaults().stream()
        .filter(template -> template.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> Refusal.notFound("There is no template " + BadRecordException.quote(name) + "."));
  }

  Mono<Current> current(Template shipped) {
    return database
        .sql("select * from mail_template where name = :name")
        .bind("name", shipped.name())
        .map(
            row ->
                new Current(
                    shipped.with(text(row, "subject"), text(row, "body"), text(row, "html")),
                    shipped,
                    time(row, "edited"),
                    text(row, "edited_by")))
        .one()
        .defaultIfEmpty(new Current(shipped, shipped, null, null));
  }

  Mono<Void> save(Template edit, String by) {
    return database
        .sql(
            """
            insert into mail_template values (:name, :subject, :text, :html, :now, :by)
            on conflict (name) do update set subject = :subject, body = :text, html = :html, edited = :now, edited_by = :by
            """)
        .bind("name", edit.name())
        .bind("subject", edit.subject())
        .bind("text", edit.text())
        .bind("html", edit.html())
        .bind("now", clock.instant())
        .bind("by", by)
        .then();
  }

  /** Whether there was an edit. */
  Mono<Boolean> reset(String name) {
    return database
        .sql("delete from mail_template where name = :name")
        .bind("name", name)
        .fetch()
        .rowsUpdated()
        .map(rows -> rows > 0);
  }
}
