package org.jobverdict.service.munge;

import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.RejectedExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.service.access.UserProof;
import org.jobverdict.service.database.DatabaseWatch;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Takes a credential whose payload is "jobverdict NONCE METHOD TARGET". So one that was made for
 * Slurm or for another request is of no use, and each works once on all instances together.
 */
@Component
final class MungeProof implements UserProof, AutoCloseable {
  static final int PROCESSES = 4;
  static final int WAITING_FOR_EACH = 16;

  /** Longer than munged lets a credential live, both before and after its time. */
  private static final Duration REMEMBERED = Duration.ofHours(3);

  private static final Pattern CREDENTIAL = Pattern.compile("MUNGE:[A-Za-z0-9+/=]{40,8000}:");
  private static final Pattern PAYLOAD =
      Pattern.compile("jobverdict (\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}) (.+)\n?");

  private final @Nullable Unmunge unmunge;
  private final DatabaseClient database;
  private final DatabaseWatch watch;
  private final Clock clock;

  /** Anybody may send a credential, so the processes and the queue for them are bounded. */
  private final Scheduler decoders =
      Schedulers.newBoundedElastic(PROCESSES, WAITING_FOR_EACH, "unmunge", 60, true);

  MungeProof(Environment configuration, DatabaseClient database, DatabaseWatch watch, Clock clock) {
    this.unmunge = Unmunge.configured(configuration);
    this.database = database;
    this.watch = watch;
    this.clock = clock;
  }

  @Override
  public Mono<String> user(String credential, ServerHttpRequest request) {
    Unmunge decoder = unmunge;
    if (decoder == null) {
      return Mono.error(Unmunge.refused("is not taken, since jobverdict.munge.enabled is not set"));
    }
    if (!CREDENTIAL.matcher(credential).matches()) {
      return Mono.error(Unmunge.refused("is malformed"));
    }
    return Mono.fromSupplier(() -> decoder.decode(credential))
        .subscribeOn(decoders)
        .onErrorMap(
            RejectedExecutionException.class,
            e -> Refusal.busy("Too many MUNGE credentials are being checked; try again."))
        .flatMap(decoded -> spend(nonce(decoded.payload(), request)).thenReturn(decoded.user()));
  }

  private static UUID nonce(String payload, ServerHttpRequest request) {
    URI uri = request.getURI();
    // A proxy may add or remove a prefix.
    String path = uri.getRawPath().substring(Math.max(0, uri.getRawPath().indexOf("/api/v1/")));
    String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
    Matcher words = PAYLOAD.matcher(payload);
    if (!words.matches() || !words.group(2).equals(request.getMethod() + " " + path + query)) {
      throw Unmunge.refused("was not made for this request");
    }
    return UUID.fromString(words.group(1));
  }

  private Mono<Long> spend(UUID nonce) {
    return watch
        .guard(
            database
                .sql(
                    """
                    with expired as (
                      delete from munge_nonce where nonce in (
                        select nonce from munge_nonce where used < :old for update skip locked))
                    insert into munge_nonce values (:nonce, :now) on conflict do nothing
                    """)
                .bind("old", clock.instant().minus(REMEMBERED))
                .bind("nonce", nonce)
                .bind("now", clock.instant())
                .fetch()
                .rowsUpdated())
        .filter(inserted -> inserted > 0)
        .switchIfEmpty(Mono.error(() -> Unmunge.refused("has been used before")));
  }

  @Override
  public void close() {
    decoders.dispose();
  }
}
