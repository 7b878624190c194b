package org.jobverdict.service.mail;

import static org.jobverdict.service.database.Cells.text;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;

/** Finds where a mail goes. Calls block, and fail with {@link Undelivered}. */
record Addresses(DatabaseClient database, MailSettings settings) {

  /** Of the administrators, for a null user. */
  List<String> of(String cluster, @Nullable String user) {
    if (user == null) {
      if (settings.admins().isEmpty()) {
        throw Undelivered.forGood("There is no address in jobverdict.mail.admins.");
      }
      return settings.admins();
    }
    // A directory that is away fails the try: the pattern's guess might reach somebody else.
    return attribute(cluster, user)
        .or(
            () ->
                Optional.ofNullable(settings.ldap()).flatMap(it -> new Directory(it).address(user)))
        .or(() -> byPattern(user))
        .map(List::of)
        .orElseThrow(
            () ->
                Undelivered.forGood(
                    "No attribute, directory or pattern gives a usable address for this user."));
  }

  private Optional<String> attribute(String cluster, String user) {
    return database
        .sql(
            "select value from attribute where cluster = :cluster and kind = 'user' and subject = :user and key = :key")
        .bind("cluster", cluster)
        .bind("user", user)
        .bind("key", settings.addressAttribute())
        .map(row -> text(row, "value").strip())
        .one()
        .blockOptional()
        .filter(MailSettings::isAddress);
  }

  private Optional<String> byPattern(String user) {
    return Optional.ofNullable(settings.addressPattern())
        .map(pattern -> pattern.replace("{user}", user))
        .filter(MailSettings::isAddress);
  }
}
