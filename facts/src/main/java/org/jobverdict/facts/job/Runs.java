package org.jobverdict.facts.job;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the records of one job id on one cluster into runs. A run is identified by its submit time,
 * as in Slurm's own database, because ids wrap round and requeued jobs run twice.
 */
public final class Runs {
  private Runs() {}

  /**
   * The records of each run, oldest run first, whatever order they came in. A record with no submit
   * time is matched on its start, and one with neither belongs to the latest run of its user.
   */
  public static List<List<JobRecord>> group(List<JobRecord> records) {
    if (records.size() == 1) {
      return List.of(records);
    }
    Map<Instant, Instant> submitByStart = new HashMap<>();
    for (JobRecord record : records) {
      if (record.submit() != null && record.start() != null) {
        submitByStart.merge(record.start(), record.submit(), (a, b) -> a.isAfter(b) ? a : b);
      }
    }
    TreeMap<Key, List<JobRecord>> runs =
        new TreeMap<>(Comparator.comparing(Key::time).thenComparing(Key::submitted));
    List<JobRecord> timeless = new ArrayList<>();
    for (JobRecord record : records) {
      Instant submit = Known.first(record.submit(), submitByStart.get(record.start()));
      Instant time = Known.first(submit, record.start());
      if (time == null) {
        timeless.add(record);
      } else {
        runs.computeIfAbsent(new Key(time, submit != null), key -> new ArrayList<>()).add(record);
      }
    }
    List<List<JobRecord>> grouped = new ArrayList<>(runs.values());
    timeless.sort(
        Comparator.comparing(JobRecord::user, Comparator.nullsLast(Comparator.naturalOrder())));
    timeless.forEach(record -> addToLatestRunOfItsUser(record, grouped));
    return grouped;
  }

  /** Ids wrap round, and one user's name or script must not turn up in another's job. */
  private static void addToLatestRunOfItsUser(JobRecord record, List<List<JobRecord>> runs) {
    for (int run = runs.size() - 1; run >= 0; run--) {
      if (record.user() == null
          || runs.get(run).stream()
              .allMatch(other -> other.user() == null || other.user().equals(record.user()))) {
        runs.get(run).add(record);
        return;
      }
    }
    runs.add(new ArrayList<>(List.of(record)));
  }

  /** One record for each run, oldest first. */
  public static List<JobRecord> of(List<JobRecord> records) {
    List<JobRecord> runs = new ArrayList<>(1);
    for (List<JobRecord> run : group(records)) {
      runs.add(RecordMerge.merge(run));
    }
    return runs;
  }

  /**
   * The records of one run that are worth keeping, in a fixed order. Merging them with any later
   * records gives what merging all of them would, so a job polled for a week still has two or
   * three.
   */
  public static List<JobRecord> essential(List<JobRecord> run) {
    if (run.size() == 1) {
      return run;
    }
    List<JobRecord> kept = new ArrayList<>();
    // Records with other times may yet turn out to belong to another run.
    Map<List<@Nullable Object>, List<JobRecord>> byTimes = new HashMap<>();
    for (JobRecord record : RecordMerge.ranked(run)) {
      List<JobRecord> peers =
          byTimes.computeIfAbsent(
              Arrays.<@Nullable Object>asList(record.submit(), record.start(), record.user()),
              times -> new ArrayList<>());
      if (!peers.contains(record) && !RecordMerge.addsNothingTo(peers, record)) {
        peers.add(record);
        kept.add(record);
      }
    }
    return kept;
  }

  private record Key(Instant time, boolean submitted) {}
}
