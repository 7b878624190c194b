package org.jobverdict.service.slurm;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.live.Accounting;
import org.jobverdict.service.remote.SourceFault;
import org.jspecify.annotations.Nullable;

/** One turn of asking accounting, which goes on past bad records and tells of them at its end. */
final class Fetch {
  private static final int KEYS_IN_A_CALL = 200;

  private final SlurmClient client;
  private final List<String> problems = new ArrayList<>();

  Fetch(SlurmClient client) {
    this.client = client;
  }

  List<JobRecord> listed(Instant from, @Nullable Instant to) {
    return taken(client.listed(from, to));
  }

  /** Hands over the runs of these jobs, with all their steps, a part at a time. */
  void whole(Collection<String> keys, Consumer<List<JobRecord>> taker) {
    List<String> all = keys.stream().distinct().toList();
    for (int from = 0; from < all.size(); from += KEYS_IN_A_CALL) {
      part(all.subList(from, Math.min(all.size(), from + KEYS_IN_A_CALL)), taker);
    }
  }

  /** One job with a million steps must not hold up the others. */
  private void part(List<String> keys, Consumer<List<JobRecord>> taker) {
    try {
      taker.accept(taken(client.jobs(keys)));
    } catch (SourceFault e) {
      if (!e.isTooMuch()) {
        throw e;
      }
      if (keys.size() == 1) {
        problems.add("job " + keys.get(0) + " has too many steps to be read");
      } else {
        part(keys.subList(0, keys.size() / 2), taker);
        part(keys.subList(keys.size() / 2, keys.size()), taker);
      }
    }
  }

  private List<JobRecord> taken(Accounting answer) {
    problems.addAll(answer.problems());
    return answer.jobs();
  }

  /** Fails if any record was left out. */
  void finish() {
    if (!problems.isEmpty()) {
      throw new SourceFault(
          "Accounting gave "
              + problems.size()
              + " records that were left out "
              + SourceFault.quote(problems.get(0)),
          "check them with sacct, and import them as a file");
    }
  }
}
