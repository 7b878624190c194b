package org.jobverdict.service.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jobverdict.facts.job.JobRecord;

/** A job as the database keeps it, for the fuzz targets. */
public final class StoredForm {
  private StoredForm() {}

  public static String of(JobRecord job) {
    return StoredJson.write(List.of(job));
  }

  /** It comes back as it was. */
  public static void check(JobRecord job) {
    assertThat(StoredJson.records(of(job))).containsExactly(job);
  }
}
