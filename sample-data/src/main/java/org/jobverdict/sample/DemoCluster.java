package org.jobverdict.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Writes an invented cluster's accounting. The same size and seed give the same bytes. */
public final class DemoCluster {
  static final int ARRAY_TASKS = 8;

  private static final long FIRST_SUBMIT = Instant.parse("2026-03-02T08:00:00Z").getEpochSecond();
  private static final int USERS = 24;
  private static final long FIRST_ID = 410_001;

  private DemoCluster() {}

  /** Takes the number of jobs and, optionally, a seed; writes to standard output. */
  public static void main(String[] args) throws IOException {
    if (!String.join(" ", args).matches("\\d{1,9}( \\d{1,18})?")) {
      System.err.println("Usage: DemoCluster JOBS [SEED]");
      System.exit(2);
    }
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16)) {
      write(Integer.parseInt(args[0]), args.length > 1 ? Long.parseLong(args[1]) : 1, out);
    }
  }

  /** Streams a header and exactly this many jobs, with their steps, as {@code sacct -P} does. */
  public static void write(int jobs, long seed, Writer out) throws IOException {
    Random random = new Random(seed);
    List<Workload> round = new ArrayList<>();
    long submit = FIRST_SUBMIT;
    out.write(SacctRows.header());
    int written = 0;
    while (written < jobs) {
      if (round.isEmpty()) {
        deal(round, random);
      }
      Workload workload = round.remove(round.size() - 1);
      submit += random.nextInt(120);
      written +=
          write(
              SampleJob.draw(workload, FIRST_ID + written, submit, USERS, random),
              jobs - written,
              random,
              out);
    }
  }

  /** Writes a job, or at most so many tasks of its array, and gives their number. */
  static int write(SampleJob job, int most, Random random, Writer out) throws IOException {
    if (job.workload().launch() != Workload.Launch.ARRAY) {
      SacctRows.write(job, out);
      return 1;
    }
    int tasks = Math.min(ARRAY_TASKS, most);
    for (int task = 0; task < tasks; task++) {
      // Slurm gives the array's own number to its last task.
      SacctRows.write(job.task(task, job.rawId() + (task + 1) % tasks, random), out);
    }
    return tasks;
  }

  /** Dealing in rounds, unlike drawing, puts even the rarest work into a small sample. */
  static void deal(List<Workload> round, Random random) {
    for (Workload workload : Workloads.ALL) {
      round.addAll(Collections.nCopies(workload.weight(), workload));
    }
    Collections.shuffle(round, random);
  }
}
