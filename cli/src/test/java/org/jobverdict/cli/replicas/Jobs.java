package org.jobverdict.cli.replicas;

import static java.util.stream.Collectors.joining;

import java.time.YearMonth;
import java.util.stream.IntStream;

/** The jobs that clients send to the cluster "sent". All about one follows from its id. */
final class Jobs {
  static final String CLUSTER = "/clusters/sent";
  static final String IMPORTS = CLUSTER + "/imports";
  static final String FAVOURITE = "u0";
  static final int MONTHS = 11;
  static final String HEADER = "JobID|User|State|End|Elapsed|NCPUS|AllocTRES|TotalCPU|JobName\n";

  private Jobs() {}

  static String file(int first, int count) {
    return HEADER + IntStream.range(first, first + count).mapToObj(Jobs::row).collect(joining());
  }

  /** The favourite's jobs are all inefficient, unless they are excused. */
  static String row(int id) {
    int cpuHours = user(id).equals(FAVOURITE) ? 1 : 1 + id % 23;
    return "%d|%s|COMPLETED|%s-15T12:00:00|06:00:00|4|cpu=4,node=1|%02d:00:00|work\n"
        .formatted(id, user(id), month(id), cpuHours);
  }

  static String user(int id) {
    return "u" + id % 7;
  }

  static YearMonth month(int id) {
    return YearMonth.of(2025, 1 + id % MONTHS);
  }
}
