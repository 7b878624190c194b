package org.jobverdict.cli;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Verdict;

/**
 * Folds, judges and formats jobs on all cores. Only a few batches exist at a time, so memory does
 * not grow with the input, and a slow reader of the output holds the work back.
 */
final class Batches {
  private static final int IDS_PER_BATCH = 256;

  /** The verdicts for the ids before {@code end} that earlier batches did not hold. */
  record Batch(List<Verdict> verdicts, String output, int end) {}

  private Batches() {}

  /** Hands the batches over on the calling thread, in the order of the input. */
  static void judge(JobTable table, RuleSet rules, Format format, Consumer<Batch> consumer) {
    int threads = Runtime.getRuntime().availableProcessors();
    ExecutorService workers = Workers.start(threads);
    Deque<Future<Batch>> pending = new ArrayDeque<>();
    try {
      for (int next = 0; next < table.size(); next += IDS_PER_BATCH) {
        int start = next;
        int end = Math.min(table.size(), start + IDS_PER_BATCH);
        pending.add(workers.submit(() -> batch(table, start, end, rules, format)));
        if (pending.size() > 2 * threads) {
          consumer.accept(Workers.await(pending.remove()));
        }
      }
      while (!pending.isEmpty()) {
        consumer.accept(Workers.await(pending.remove()));
      }
    } finally {
      workers.shutdownNow();
    }
  }

  private static Batch batch(JobTable table, int start, int end, RuleSet rules, Format format) {
    List<Verdict> verdicts = new ArrayList<>(end - start);
    for (int index = start; index < end; index++) {
      for (JobRecord run : table.runs(index)) {
        verdicts.add(rules.judge(run));
      }
    }
    return new Batch(verdicts, format.records(verdicts), end);
  }
}
