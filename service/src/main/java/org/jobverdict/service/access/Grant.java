package org.jobverdict.service.access;

import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.r2dbc.core.DatabaseClient;

/** What a new token or login may do, checked. */
record Grant(String name, Role role, @Nullable String user) {
  private static final int MAX_NAME = 200;

  static Grant of(@Nullable String name, @Nullable Role role, @Nullable String user) {
    if (role == null) {
      throw Role.unknown();
    }
    if (role != Role.USER && user != null) {
      throw Refusal.badRequest(
          "\"user\" goes with the role user alone; " + role.word() + " is not bound to one user.");
    }
    return new Grant(name("name", name), role, role == Role.USER ? name("user", user) : null);
  }

  static String name(String key, @Nullable String text) {
    if (text == null
        || text.isBlank()
        || text.length() > MAX_NAME
        || text.codePoints()
            .anyMatch(
                c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
      throw Refusal.badRequest(
          "\"%s\" must have 1 to %d characters, and no control characters."
              .formatted(key, MAX_NAME));
    }
    return text;
  }

  /** Binds {@code :name}, {@code :role} and {@code :user}. */
  DatabaseClient.GenericExecuteSpec bind(DatabaseClient.GenericExecuteSpec statement) {
    var named = statement.bind("name", name).bind("role", role.word());
    return user == null ? named.bindNull("user", String.class) : named.bind("user", user);
  }
}
