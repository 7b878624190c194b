package org.jobverdict.service.mail;

import static java.util.Objects.requireNonNullElse;
import static org.jobverdict.service.database.Cells.text;
import static org.jobverdict.service.database.Cells.time;
import static org.jobverdict.service.database.Cells.whole;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import io.r2dbc.spi.Readable;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Takes letters, which are then sent in the background, at least once. */
@Component
public class Outbox {
  static final String SMTP = "smtp";
  static final String WEBHOOK = "webhook";

  private static final List<String> SECRETS = List.of("keepLink", "optOutLink");
  private static final String BLANK = "[private link]";

  private final DatabaseClient database;
  private final JsonMapper json;
  private final Clock clock;
  private final MailSettings settings;
  private final Optional<Smtp> smtp;

  Outbox(DatabaseClient database, JsonMapper json, Clock clock, MailSettings settings) {
    this.database = database;
    this.json = json;
    this.clock = clock;
    this.settings = settings;
    smtp = Optional.ofNullable(settings.smtp()).map(server -> new Smtp(settings));
  }

  /** The mail's id. It joins the caller's transaction, so nothing is sent unless that commits. */
  public Mono<Long> add(Letter letter) {
    // A statement of its own, which sees the row of a rival that the insert has waited for.
    Mono<Long> id =
        database
            .sql("select id from mail where key = :key order by id limit 1")
            .bind("key", letter.key())
            .map(row -> whole(row, "id"))
            .one();
    return Mono.defer(() -> insert(letter)).then(id);
  }

  /** As they are kept, with secrets blanked. */
  static ObjectNode keptValues(JsonMapper json, Letter letter) {
    ObjectNode values = values(json, letter);
    blankSecrets(values);
    return values;
  }

  private static ObjectNode values(JsonMapper json, Letter letter) {
    return json.createObjectNode()
        .put("cluster", letter.cluster())
        .put("user", letter.user())
        .setAll(json.<ObjectNode>valueToTree(letter.values()));
  }

  private Mono<Void> insert(Letter letter) {
    String whole = values(json, letter).toString();
    String kept = keptValues(json, letter).toString();
    Instant now = clock.instant();
    return database
        .sql(
            """
            insert into mail (key, channel, template, cluster, user_name, policy, state, queued, due, expires, content, secret_content)
            select :key, channel, :template, :cluster, :user, :policy, 'waiting', :now, :now, :expires, :kept, :secret
            from unnest(cast(:channels as text[])) channel where not exists (select from mail where key = :key)
            on conflict do nothing
            """)
        .bind("key", letter.key())
        .bind("channels", channels(letter).toArray(String[]::new))
        .bind("template", letter.template())
        .bind("cluster", letter.cluster())
        .bind("user", Parameters.in(R2dbcType.VARCHAR, letter.user()))
        .bind("policy", Parameters.in(R2dbcType.VARCHAR, letter.policy()))
        .bind("now", now)
        .bind("expires", requireNonNullElse(letter.expires(), now.plus(settings.giveUpAfter())))
        .bind("kept", kept)
        .bind("secret", Parameters.in(R2dbcType.VARCHAR, whole.equals(kept) ? null : whole))
        .then();
  }

  private List<String> channels(Letter letter) {
    if (letter.user() != null || settings.webhook() == null) {
      return List.of(SMTP);
    }
    return mailsAdmins() ? List.of(SMTP, WEBHOOK) : List.of(WEBHOOK);
  }

  private static void blankSecrets(JsonNode node) {
    if (node instanceof ObjectNode object) {
      SECRETS.stream()
          .filter(name -> object.hasNonNull(name) && !object.get(name).toString().equals("\"\""))
          .forEach(name -> object.put(name, BLANK));
    }
    node.forEach(Outbox::blankSecrets);
  }

  /** For a letter about several clusters: the first on which the user has an address attribute. */
  public Mono<String> clusterWithAddress(String user, List<String> clusters) {
    return database
        .sql(
            "select cluster from attribute where cluster = any(:clusters) and kind = 'user' and subject = :user and key = :key order by cluster limit 1")
        .bind("clusters", clusters.toArray(String[]::new))
        .bind("user", user)
        .bind("key", settings.addressAttribute())
        .map(row -> text(row, "cluster"))
        .one();
  }

  /** Empty if there is none. */
  public Mono<Mail> find(long id) {
    return find(List.of(id)).singleOrEmpty();
  }

  /** In the order in which they were added. */
  public Flux<Mail> find(Collection<Long> ids) {
    return database
        .sql("select * from mail where id = any(:ids) order by id")
        .bind("ids", ids.toArray(Long[]::new))
        .map(Outbox::mail)
        .all();
  }

  /**
   * Whether it was still waiting. One that is on the wire at this moment cannot be stopped, and
   * becomes ACCEPTED after all if the server takes it.
   */
  public Mono<Boolean> withdraw(long id) {
    return database
        .sql(
            """
            update mail set state = 'withdrawn', secret_content = null
            where key = (select key from mail where id = :id) and state = 'waiting' returning id
            """)
        .bind("id", id)
        .map(row -> whole(row, "id"))
        .all()
        .collectList()
        .map(withdrawn -> withdrawn.contains(id));
  }

  /** Whether there is a mail server in the settings. */
  public boolean configured() {
    return smtp.isPresent();
  }

  /** Whether a letter to the administrators has anywhere to go, by mail or to the webhook. */
  public boolean reachesAdmins() {
    return mailsAdmins() || settings.webhook() != null;
  }

  private boolean mailsAdmins() {
    return configured() && !settings.admins().isEmpty();
  }

  /** Whether the mail server can be reached and logged in to right now. */
  public Mono<Boolean> reachable() {
    return Mono.fromSupplier(
            () -> {
              smtp.ifPresent(Smtp::probe);
              return configured();
            })
        .onErrorReturn(Undelivered.class, false)
        .subscribeOn(Schedulers.boundedElastic());
  }

  /** Newest first. An empty filter means any, and the owner is the only user who may be seen. */
  Flux<Mail> below(
      long id,
      int limit,
      String owner,
      String cluster,
      String user,
      String template,
      String state) {
    return database
        .sql(
            """
            select id, template, cluster, user_name, policy, state, queued, accepted, address, subject, null as body, error
            from mail where id < :id and (:owner = '' or user_name = :owner) and (:user = '' or user_name = :user)
              and :cluster in ('', cluster) and :template in ('', template) and :state in ('', state)
            order by id desc limit :limit
            """)
        .bind("id", id)
        .bind("limit", limit)
        .bind("owner", owner)
        .bind("cluster", cluster)
        .bind("user", user)
        .bind("template", template)
        .bind("state", state)
        .map(Outbox::mail)
        .all();
  }

  static Mail mail(Readable row) {
    return new Mail(
        whole(row, "id"),
        text(row, "template"),
        text(row, "cluster"),
        row.get("user_name", String.class),
        row.get("policy", String.class),
        Mail.State.valueOf(text(row, "state").toUpperCase(Locale.ROOT)),
        time(row, "queued"),
        row.get("accepted", Instant.class),
        row.get("address", String.class),
        row.get("subject", String.class),
        row.get("body", String.class),
        row.get("error", String.class));
  }
}
