package org.jobverdict.service.policies;

import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/** The jobs that a policy leaves alone. Names match whole, in any letter case. */
public record Exemptions(
    List<String> users, List<String> accounts, List<String> qos, List<String> reservations) {
  public static final Exemptions NONE = new Exemptions(List.of(), List.of(), List.of(), List.of());

  public Exemptions {
    users = List.copyOf(users);
    accounts = List.copyOf(accounts);
    qos = List.copyOf(qos);
    reservations = List.copyOf(reservations);
  }

  /**
   * Whether the job is exempt, or may be: every job has a user, an account and a QOS, so one that
   * is not known may be a listed one. Most jobs have no reservation.
   */
  public boolean spare(JobRecord job) {
    return mayName(users, job.user())
        || mayName(accounts, job.account())
        || mayName(qos, job.qos())
        || (job.reservation() != null && mayName(reservations, job.reservation()));
  }

  boolean include(Exemptions others) {
    return users.containsAll(others.users)
        && accounts.containsAll(others.accounts)
        && qos.containsAll(others.qos)
        && reservations.containsAll(others.reservations);
  }

  private static boolean mayName(List<String> names, @Nullable String name) {
    return name == null ? !names.isEmpty() : names.stream().anyMatch(name::equalsIgnoreCase);
  }
}
