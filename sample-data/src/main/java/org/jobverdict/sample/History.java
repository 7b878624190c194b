package org.jobverdict.sample;

import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;

/**
 * Years of accounting of an invented centre, with the demo cluster's kinds of work. A few of its
 * thousand users submit most jobs. Jobs are numbered without gaps, and a number that ends in 0 is
 * never an array's, so it is the id of a job.
 *
 * @param lastNumber of the newest job
 * @param lastSubmit of that job; only those of the day before can be unfinished
 */
public record History(long lastNumber, Instant lastSubmit) {
  private static final int JOBS_PER_DAY = 5000;

  private static final int USERS = 1000;

  /** Streams a header and the jobs from a number on. The same arguments give the same bytes. */
  public void write(long firstNumber, int jobs, Writer out) throws IOException {
    Random random = new Random(firstNumber);
    List<Workload> round = new ArrayList<>();
    Queue<Workload> arrays = new ArrayDeque<>();
    out.write(SacctRows.header());
    int written = 0;
    while (written < jobs) {
      long number = firstNumber + written;
      long later = lastNumber - number;
      if (round.isEmpty()) {
        DemoCluster.deal(round, random);
      }
      boolean arrayDue = number % 10 == 1 && !arrays.isEmpty();
      Workload workload = arrayDue ? arrays.remove() : round.remove(round.size() - 1);
      if (workload.launch() == Workload.Launch.ARRAY && !arrayDue) {
        arrays.add(workload);
      } else if (later < JOBS_PER_DAY
          || !List.of("RUNNING", "PENDING").contains(workload.state())) {
        long submit = lastSubmit.getEpochSecond() - later * 86_400 / JOBS_PER_DAY;
        SampleJob job = SampleJob.draw(workload, number, submit, USERS, random);
        written += DemoCluster.write(job, jobs - written, random, out);
      }
    }
  }
}
