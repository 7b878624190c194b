package org.jobverdict.service.authoring;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.service.authoring.Backtest.ChangedUser;
import org.jobverdict.service.authoring.Backtest.SampleJob;
import org.jspecify.annotations.Nullable;

/** Some jobs of a backtest, added up, with the largest of them as samples. */
final class JobGroup {
  private static final int SAMPLES = 5;
  private static final int LISTED_USERS = 100;

  private final Map<Owner, Long> owners = new HashMap<>();
  private final List<JobRecord> largest = new ArrayList<>();
  private long jobs;
  private double coreSeconds;
  private double gpuSeconds;

  private record Owner(String cluster, String user) {}

  void add(JobRecord job) {
    jobs++;
    coreSeconds += seconds(job, job.cores());
    gpuSeconds += seconds(job, job.gpus());
    if (job.user() != null) {
      owners.merge(new Owner(job.cluster(), job.user()), 1L, Long::sum);
    }
    largest.add(job);
    largest.sort(Comparator.comparingDouble(each -> -seconds(each, each.cores())));
    if (largest.size() > SAMPLES) {
      largest.remove(SAMPLES);
    }
  }

  long jobs() {
    return jobs;
  }

  /** A name on two clusters is one user, as it is for access. */
  int users() {
    return (int) owners.keySet().stream().map(Owner::user).distinct().count();
  }

  double coreHours() {
    return hours(coreSeconds);
  }

  double gpuHours() {
    return hours(gpuSeconds);
  }

  List<SampleJob> samples() {
    return largest.stream().map(SampleJob::of).toList();
  }

  List<ChangedUser> mostTouchedUsers() {
    return owners.entrySet().stream()
        .map(
            owner ->
                new ChangedUser(owner.getKey().cluster(), owner.getKey().user(), owner.getValue()))
        .sorted(
            Comparator.comparingLong(ChangedUser::jobs).reversed().thenComparing(ChangedUser::user))
        .limit(LISTED_USERS)
        .toList();
  }

  private static double seconds(JobRecord job, @Nullable Integer count) {
    return Known.orElse(Known.orNaN(count) * Known.orNaN(job.elapsedSeconds()), 0);
  }

  private static double hours(double seconds) {
    return Math.rint(seconds / 36) / 100;
  }
}
