package org.jobverdict.service.mail;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A letter in the outbox, and what became of it.
 *
 * @param accepted when the server took it
 * @param address null, as are subject and text, until it has been tried
 * @param text as sent, but with secret links blanked
 * @param error why it waits or has failed
 */
public record Mail(
    long id,
    String template,
    String cluster,
    @Nullable String user,
    @Nullable String policy,
    State state,
    Instant queued,
    @Nullable Instant accepted,
    @Nullable String address,
    @Nullable String subject,
    @Nullable String text,
    @Nullable String error) {

  /** FAILED is for good: it expired, was refused, or has no address. */
  public enum State {
    WAITING,
    ACCEPTED,
    FAILED,
    WITHDRAWN;

    /** As in the table and in JSON. */
    @JsonValue
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
