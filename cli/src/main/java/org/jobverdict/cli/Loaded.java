package org.jobverdict.cli;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jobverdict.cli.input.JobInput;
import org.jobverdict.cli.terminal.Terminal;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;

/** Jobs, and the rules to judge them by. */
record Loaded(JobInput input, RuleSet rules) {

  /** Reads and compiles side by side. Whichever fails first ends the wait for the other. */
  static Loaded of(Callable<JobInput> reading, RuleSource source, Terminal terminal) {
    RuleFiles files = source.read();
    ExecutorService workers = Workers.start(2);
    BlockingQueue<Future<?>> finished = new ArrayBlockingQueue<>(2);
    try {
      Future<RuleSet> rules = start(() -> source.compile(files, terminal), workers, finished);
      Future<JobInput> input = start(reading, workers, finished);
      Workers.await(finished.take());
      return new Loaded(Workers.await(input), Workers.await(rules));
    } catch (InterruptedException e) {
      throw Workers.interrupted();
    } finally {
      workers.shutdownNow();
    }
  }

  private static <T> Future<T> start(
      Callable<T> work, ExecutorService workers, BlockingQueue<Future<?>> finished) {
    FutureTask<T> task =
        new FutureTask<>(work) {
          @Override
          protected void done() {
            finished.add(this);
          }
        };
    workers.execute(task);
    return task;
  }
}
