package org.jobverdict.service.jobs;

import java.util.function.Function;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/** What attributes can be attached to, from the widest to the narrowest. */
enum Subject {
  ACCOUNT("account", "account", JobRecord::account),
  USER("user", "user_name", JobRecord::user),
  JOB("job", "id", JobRecord::id);

  final String kind;
  final String jobColumn;

  @SuppressWarnings("ImmutableEnumChecker") // A reference to an accessor has no state.
  private final Function<JobRecord, @Nullable String> name;

  Subject(String kind, String jobColumn, Function<JobRecord, @Nullable String> name) {
    this.kind = kind;
    this.jobColumn = jobColumn;
    this.name = name;
  }

  @Nullable String nameIn(JobRecord job) {
    return name.apply(job);
  }
}
