package org.jobverdict.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;

/** Shows what a client that takes the list of all jobs at 50 kB/s costs in memory. */
final class SlowReader {
  private static final int SECONDS = 10;
  private static final int BYTES_PER_SECOND = 50_000;

  private SlowReader() {}

  static void run(Service service) throws IOException, InterruptedException {
    double before = liveMib(service);
    HttpRequest all = service.request(BulkWork.CLUSTER + "/jobs?format=ndjson").build();
    try (InputStream list = service.http.send(all, BodyHandlers.ofInputStream()).body()) {
      for (int second = 0; second < SECONDS; second++) {
        Report.expect("bytes", list.readNBytes(BYTES_PER_SECOND).length, BYTES_PER_SECOND);
        Thread.sleep(1000);
      }
      Report.line(
          "%nLive heap: %.0f MiB, and %.0f MiB after %d s of a slow reader",
          before, liveMib(service), SECONDS);
    }
  }

  /** Taking the histogram collects the garbage first. */
  private static double liveMib(Service service) throws IOException, InterruptedException {
    String histogram =
        Programs.run(
            Map.of(),
            List.of(
                System.getProperty("java.home") + "/bin/jcmd",
                Long.toString(service.process.pid()),
                "GC.class_histogram"));
    return Programs.figure("Total +\\d+ +(\\d+)", histogram) / (1 << 20);
  }
}
