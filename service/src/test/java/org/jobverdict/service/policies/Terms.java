package org.jobverdict.service.policies;

import org.jobverdict.service.Api;

/** Policies for tests that need no service. */
final class Terms {
  private static final Policy PLAIN =
      PolicyBody.whole(
          Api.JSON.readTree("{\"id\": \"p\", \"conclusions\": [\"no-cpu-use\"]}"), null);

  private Terms() {}

  /** The defaults, but for these members of a body, which has single quotes for double ones. */
  static Policy of(String members) {
    return PolicyBody.edits(Api.JSON.readTree(body(members)), PLAIN);
  }

  static String body(String members) {
    return "{" + members.replace('\'', '"') + "}";
  }
}
