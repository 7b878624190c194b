package org.jobverdict.service.access;

import java.util.List;
import java.util.Map;

/** An SQL condition on the table {@code job}, for the rows that a caller may see. */
public record Visible(String condition, Map<String, Object> values) {
  /** Follows changes of leaders, but no index serves it: for few rows that are found otherwise. */
  public static Visible always(Caller caller) {
    String user = caller.user();
    return user == null
        ? new Visible("true", Map.of())
        : new Visible(
            "(job.user_name = :caller or (job.cluster, job.account) in (select leader.cluster,"
                + " leader.account from account_leader leader where leader.user_name = :caller))",
            Map.of("caller", user));
  }

  static Visible of(String user, List<String> ledAccounts) {
    return ledAccounts.isEmpty()
        ? new Visible("job.user_name = :caller", Map.of("caller", user))
        : new Visible(
            "(job.user_name = :caller or job.account = any(:led))",
            Map.of("caller", user, "led", ledAccounts.toArray(String[]::new)));
  }
}
