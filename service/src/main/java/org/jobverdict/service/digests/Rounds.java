package org.jobverdict.service.digests;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jobverdict.service.access.Secrets;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.digests.DigestSettings.Slot;
import org.jobverdict.service.mail.Letter;
import org.jobverdict.service.mail.Links;
import org.jobverdict.service.mail.Outbox;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Puts what is due into the outbox. Each mail is committed on its own and has a key of its period,
 * so a round that was cut short is simply made again.
 */
@Component
class Rounds {
  private final DatabaseClient database;
  private final TransactionalOperator transaction;
  private final Clusters clusters;
  private final Drafting drafts;
  private final DigestHolds holds;
  private final Announcements announcements;
  private final Outbox outbox;
  private final Links links;

  Rounds(
      DatabaseClient database,
      TransactionalOperator transaction,
      Clusters clusters,
      Drafting drafts,
      DigestHolds holds,
      Announcements announcements,
      Outbox outbox,
      Links links) {
    this.database = database;
    this.transaction = transaction;
    this.clusters = clusters;
    this.drafts = drafts;
    this.holds = holds;
    this.announcements = announcements;
    this.outbox = outbox;
    this.links = links;
  }

  Mono<Void> make(DigestSettings settings, Instant now) {
    return clusters
        .all()
        .filter(cluster -> settings.covers(cluster.name()))
        .collectList()
        .flatMap(
            all ->
                Flux.concatDelayError(
                        Flux.fromIterable(all)
                            .filter(cluster -> isOn(DigestTemplates.SUGGESTIONS, settings))
                            .concatMapDelayError(
                                cluster ->
                                    announcements.send(
                                        cluster,
                                        now.minus(settings.patience()),
                                        now,
                                        settings.listed())),
                        week(all, settings, now),
                        Flux.fromIterable(all)
                            .concatMapDelayError(cluster -> month(cluster, settings, now)))
                    .then());
  }

  /** Whether the site wants that kind of mail, and it has somewhere to go. */
  boolean isOn(String template, DigestSettings settings) {
    return switch (template) {
      case DigestTemplates.WEEKLY -> settings.weekly() && outbox.configured();
      case DigestTemplates.MONTHLY -> settings.monthly() && outbox.configured();
      case DigestTemplates.WASTE -> settings.wasteReport() && outbox.reachesAdmins();
      default -> settings.suggestions() && outbox.reachesAdmins();
    };
  }

  /** All clusters at once, because a user gets one digest for them all. */
  private Mono<Void> week(List<Cluster> all, DigestSettings settings, Instant now) {
    Slot slot = settings.week(now);
    List<String> kinds =
        Stream.of(DigestTemplates.WEEKLY, DigestTemplates.WASTE)
            .filter(kind -> isOn(kind, settings))
            .toList();
    return Flux.fromIterable(all)
        .map(Cluster::name)
        .concatMap(
            cluster -> isDue(kinds, cluster, slot, now).filter(due -> due).map(due -> cluster))
        .collectList()
        .flatMap(
            due ->
                Flux.fromIterable(due)
                    .concatMap(cluster -> drafts.ofWeek(cluster, slot, settings))
                    .flatMapIterable(each -> each)
                    .filter(draft -> draft.withheld() == null && kinds.contains(draft.template()))
                    .collectMultimap(
                        draft ->
                            draft.template()
                                + " "
                                + Objects.requireNonNullElse(draft.user(), draft.cluster()))
                    .flatMapIterable(Map::values)
                    .concatMap(parts -> send(List.copyOf(parts), slot, slot.to().toString(), null))
                    .thenMany(
                        Flux.fromIterable(due).concatMap(cluster -> finish(kinds, cluster, slot)))
                    .then());
  }

  private Mono<Void> month(Cluster cluster, DigestSettings settings, Instant now) {
    Slot slot = settings.month(now, cluster.zone());
    List<String> kinds =
        isOn(DigestTemplates.MONTHLY, settings) ? List.of(DigestTemplates.MONTHLY) : List.of();
    return isDue(kinds, cluster.name(), slot, now)
        .filter(due -> due)
        .flatMap(due -> drafts.ofMonth(cluster, slot, settings))
        .flatMap(
            all ->
                Flux.fromIterable(all)
                    .filter(draft -> draft.withheld() == null)
                    .concatMap(
                        draft ->
                            send(
                                List.of(draft),
                                slot,
                                cluster.name() + " " + slot.to(),
                                Secrets.linkSecret()))
                    .then(
                        all.stream().anyMatch(draft -> Draft.UNDECIDED.equals(draft.withheld()))
                            ? Mono.empty()
                            : finish(kinds, cluster.name(), slot)));
  }

  private Mono<Boolean> isDue(List<String> kinds, String cluster, Slot slot, Instant now) {
    if (kinds.isEmpty() || now.isBefore(slot.due()) || !now.isBefore(slot.expires())) {
      return Mono.just(false);
    }
    return database
        .sql(
            """
            select name from cluster where name = :cluster and known_since < :to and cardinality(cast(:kinds as text[])) >
              (select count(*) from digest_round where template = any(:kinds) and cluster = :cluster and period_to = :to)
            """)
        .bind("cluster", cluster)
        .bind("to", slot.to())
        .bind("kinds", kinds.toArray(String[]::new))
        .map(row -> Cells.text(row, "name"))
        .one()
        .flatMap(open -> holds.on(cluster, now).hasElement().map(held -> !held))
        .defaultIfEmpty(false);
  }

  private Mono<Void> finish(List<String> kinds, String cluster, Slot slot) {
    return database
        .sql(
            "insert into digest_round select unnest(cast(:kinds as text[])), :cluster, :to on conflict do nothing")
        .bind("kinds", kinds.toArray(String[]::new))
        .bind("cluster", cluster)
        .bind("to", slot.to())
        .then();
  }

  /** One mail, from a draft for each of its clusters. */
  private Mono<Void> send(List<Draft> parts, Slot slot, String period, @Nullable String secret) {
    Draft first = parts.get(0);
    String user = first.user();
    String key =
        String.join(
            " ", first.template(), period, Objects.requireNonNullElse(user, first.cluster()));
    if (user == null) {
      return outbox.add(letter(key, first.cluster(), parts, slot.expires(), secret)).then();
    }
    return transaction.transactional(
        outbox
            .clusterWithAddress(user, parts.stream().map(Draft::cluster).toList())
            .defaultIfEmpty(first.cluster())
            .flatMap(cluster -> outbox.add(letter(key, cluster, parts, slot.expires(), secret)))
            .flatMapMany(
                id -> Flux.fromIterable(parts).concatMap(part -> note(part, user, id, secret)))
            .then());
  }

  /** The letter as it would be if the draft were its only part. It is not for sending. */
  Letter sample(Draft draft) {
    boolean monthly = draft.template().equals(DigestTemplates.MONTHLY);
    return letter("sample", draft.cluster(), List.of(draft), null, monthly ? "none" : null);
  }

  private Letter letter(
      String key,
      String cluster,
      List<Draft> parts,
      @Nullable Instant expires,
      @Nullable String secret) {
    Draft first = parts.get(0);
    Map<String, Object> values = new LinkedHashMap<>(first.values());
    values.computeIfPresent(
        "clusters",
        (name, own) ->
            parts.stream()
                .flatMap(
                    part -> ((List<?>) Objects.requireNonNull(part.values().get(name))).stream())
                .toList());
    String link = secret == null ? null : links.to(OptOutPage.PATH + "?secret=" + secret);
    if (link != null) {
      values.put("optOutLink", link);
    }
    return new Letter(key, first.template(), cluster, first.user(), null, values, expires);
  }

  private Mono<Void> note(Draft part, String user, long mail, @Nullable String secret) {
    return database
        .sql(
            "insert into digest values (:template, :user, :cluster, :from, :to, :mail, :hash) on conflict do nothing")
        .bind("template", part.template())
        .bind("user", user)
        .bind("cluster", part.cluster())
        .bind("from", part.from())
        .bind("to", part.to())
        .bind("mail", mail)
        .bind(
            "hash",
            Parameters.in(R2dbcType.VARCHAR, secret == null ? null : Secrets.sha256(secret)))
        .then();
  }
}
