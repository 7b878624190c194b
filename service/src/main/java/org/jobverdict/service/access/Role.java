package org.jobverdict.service.access;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import org.jobverdict.service.web.Refusal;

/** What a token or login is for. */
public enum Role {
  /** May do everything. */
  ADMIN,
  /** Reads as a portal does, and handles disputes and incidents. */
  SUPPORT,
  /** Reads everything but rules, policies and credentials. */
  PORTAL,
  /** Only sends data. */
  INGEST,
  /** Reads one user's jobs and statistics, and those of the accounts that they lead. */
  USER;

  /** As JSON and the database spell it. */
  @JsonValue
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  @JsonCreator
  static Role of(String word) {
    return Arrays.stream(values())
        .filter(role -> role.word().equals(word))
        .findFirst()
        .orElseThrow(Role::unknown);
  }

  static Refusal unknown() {
    return Refusal.badRequest("\"role\" must be admin, support, portal, ingest or user.");
  }
}
