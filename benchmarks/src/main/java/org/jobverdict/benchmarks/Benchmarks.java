package org.jobverdict.benchmarks;

import java.util.List;

/** The parts of {@code benchmarks/run}. It runs in the root of the checkout. */
public final class Benchmarks {
  private static final String USAGE =
      """
      Usage: benchmarks/run [PART] [SIZE]
        all JOBS          commands, bulk and reading (the default, with 1000000)
        commands JOBS     evaluate and explain, beside gawk and an empty JVM
        bulk JOBS         import, backtest and judging again, beside psql
        reading JOBS      bulk, then lookups and pages with five times as many jobs, beside pgbench
        nodes DAYS        snapshots and availability of 10,000 nodes (3 days of changes)
        series NODES      pushed series, beside InfluxDB 1 (32 nodes)
        suggest           cluster rules over a month of 10,000 nodes
      """;

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    String given = String.join(" ", args);
    if (!given.matches(
        "((all|commands|bulk|reading)( [1-9]\\d{0,3}0000)?|(nodes|series)( [1-9]\\d{0,3})?)?")) {
      System.err.print(USAGE + "JOBS is a multiple of 10000.\n");
      System.exit(2);
    }
    String part = args.length > 0 ? args[0] : "all";
    Report.machine();
    switch (part) {
      case "nodes" -> NodeYear.run(size(args, 3));
      case "series" -> SeriesLoad.run(size(args, 32));
      default -> jobs(part, size(args, 1_000_000));
    }
  }

  private static int size(String[] args, int usual) {
    return args.length > 1 ? Integer.parseInt(args[1]) : usual;
  }

  private static void jobs(String part, int jobs) throws Exception {
    Dumps dumps = new Dumps();
    if (List.of("all", "commands").contains(part)) {
      Commands.run(dumps, jobs);
    }
    if (part.equals("commands")) {
      return;
    }
    boolean reading = !part.equals("bulk");
    Pages pages = new Pages(dumps);
    for (int size : List.of(jobs / 10, jobs)) {
      try (Service service = new Service()) {
        BulkWork bulk = new BulkWork(service, dumps, size);
        bulk.run();
        if (reading) {
          bulk.growTo(5 * size);
          pages.measure(service, 5 * size);
        }
        if (reading && size == jobs) {
          pages.report();
          new ById(service, 5 * size).run();
          SlowReader.run(service);
        }
        Report.line("The heap held at most %d MiB after a collection.", service.peakHeapMib());
      }
    }
  }
}
