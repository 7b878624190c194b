package org.jobverdict.service.jobs;

import java.util.HashMap;
import java.util.Map;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/** The attributes that outside systems attached to some jobs, their users and their accounts. */
record Attached(Map<Attached.Key, Map<String, String>> attributes) {

  record Key(String kind, @Nullable String subject) {}

  /** The narrower subject wins, and what was attached to a job beats what its file said. */
  JobRecord addTo(JobRecord job) {
    if (attributes.isEmpty()) {
      return job;
    }
    Map<String, String> all = new HashMap<>(of(Subject.ACCOUNT, job));
    all.putAll(of(Subject.USER, job));
    all.putAll(job.attributes());
    all.putAll(of(Subject.JOB, job));
    JobRecord.Builder attributed = job.toBuilder();
    attributed.attributes = all;
    return attributed.build();
  }

  private Map<String, String> of(Subject subject, JobRecord job) {
    return attributes.getOrDefault(new Key(subject.kind, subject.nameIn(job)), Map.of());
  }
}
