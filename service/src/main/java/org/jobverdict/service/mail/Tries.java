package org.jobverdict.service.mail;

import static java.util.Objects.requireNonNullElse;
import static org.jobverdict.service.database.Cells.number;
import static org.jobverdict.service.database.Cells.text;

import io.r2dbc.spi.Parameters;
import io.r2dbc.spi.R2dbcType;
import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.mail.Mail.State;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Mono;

/** The sender's side of the outbox: what is due, and how each try ended. */
record Tries(DatabaseClient database, Clock clock, MailSettings settings) {

  /** One try. Both contents are the values as JSON, and {@code content} has no secrets. */
  record Try(Mail mail, UUID messageId, int number, String content, String secretContent) {}

  /** What is known of a mail once it has been filled and addressed. */
  record Prepared(String address, Rendered kept) {}

  /**
   * Takes the next mail, with warnings ahead of digests. It stays waiting and is only put off, so
   * after a crash it comes up again by itself.
   */
  Mono<Try> next(String channel) {
    Instant now = clock.instant();
    return database
        .sql(
            """
            update mail set tries = tries + 1, due = :again where id = (
              select id from mail where state = 'waiting' and channel = :channel and due <= :now and expires > :now
              order by bulk, due, id limit 1 for update skip locked)
            returning *
            """)
        .bind("channel", channel)
        .bind("now", now)
        .bind("again", now.plus(settings.retry()))
        .map(
            row ->
                new Try(
                    Outbox.mail(row),
                    Cells.of(row, "message_id", UUID.class),
                    number(row, "tries"),
                    text(row, "content"),
                    requireNonNullElse(
                        row.get("secret_content", String.class), text(row, "content"))))
        .one();
  }

  /** Whether it is still wanted, after a look-up or a gate that may have taken long. */
  Mono<Boolean> prepare(Try attempt, Prepared prepared) {
    return database
        .sql(
            """
            update mail set address = :address, subject = :subject, body = :text
            where id = :id and state = 'waiting' and expires > :now
            """)
        .bind("id", attempt.mail().id())
        .bind("now", clock.instant())
        .bind("address", prepared.address())
        .bind("subject", prepared.kept().subject())
        .bind("text", prepared.kept().text())
        .fetch()
        .rowsUpdated()
        .map(rows -> rows > 0);
  }

  /** Also one that was withdrawn or expired while on the wire, since it has gone out. */
  Mono<Void> accepted(Try attempt, String address, @Nullable String complaint) {
    return database
        .sql(
            """
            update mail set state = 'accepted', accepted = :now, address = :address, error = :error, secret_content = null
            where id = :id and state <> 'accepted'
            """)
        .bind("id", attempt.mail().id())
        .bind("now", clock.instant())
        .bind("address", address)
        .bind("error", Parameters.in(R2dbcType.VARCHAR, complaint))
        .then();
  }

  Mono<Void> held(Try attempt) {
    return unsent(attempt, State.WAITING, false, "It is held back.", again(attempt));
  }

  Mono<Void> undelivered(Try attempt, Undelivered why) {
    State state = why.isForGood() ? State.FAILED : State.WAITING;
    String error = String.valueOf(why.getMessage());
    Instant again = again(attempt);
    return unsent(attempt, state, true, error, again)
        .then(why.isForAll() ? putOffBulk(error, again) : Mono.empty());
  }

  /** A try for each of a thousand digests would get the account locked, or take hours. */
  private Mono<Void> putOffBulk(String error, Instant again) {
    return database
        .sql(
            """
            update mail set tries = tries + 1, stalled = true, error = :error, due = :again where id in (
              select id from mail where state = 'waiting' and channel = 'smtp' and bulk and due <= :now for update skip locked)
            """)
        .bind("error", error)
        .bind("now", clock.instant())
        .bind("again", again)
        .then();
  }

  private Instant again(Try attempt) {
    return clock.instant().plus(settings.pauseAfter(attempt.number()));
  }

  private Mono<Void> unsent(
      Try attempt, State state, boolean stalled, String error, Instant again) {
    return database
        .sql(
            """
            update mail set state = :state, stalled = :stalled, error = :error, due = :again,
              secret_content = case when :state = 'waiting' then secret_content end
            where id = :id and state = 'waiting'
            """)
        .bind("id", attempt.mail().id())
        .bind("state", state.word())
        .bind("stalled", stalled)
        .bind("error", error)
        .bind("again", again)
        .then();
  }

  Mono<Void> expire() {
    return database
        .sql(
            """
            update mail set state = 'failed', secret_content = null, error = concat_ws(' Before that: ', 'It expired.', error)
            where id in (select id from mail where state = 'waiting' and expires <= :now for update skip locked)
            """)
        .bind("now", clock.instant())
        .then();
  }

  Mono<Boolean> anyStalled() {
    return database
        .sql("select exists (select from mail where state = 'waiting' and stalled) as stalled")
        .map(row -> Cells.flag(row, "stalled"))
        .one();
  }
}
