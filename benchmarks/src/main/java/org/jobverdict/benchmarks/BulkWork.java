package org.jobverdict.benchmarks;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Imports jobs into a new service, tries a new rule on them, and judges them again by it. */
final class BulkWork {
  static final String CLUSTER = "/clusters/big";

  private static final String TWO_PERCENT =
      """
      rule "site-check"
        @priority(1)
      when
        Job(name == "check-input")
      then
        verdict.conclude();
      end
      """;

  private final Service service;
  private final Dumps dumps;
  private final int jobs;

  BulkWork(Service service, Dumps dumps, int jobs) {
    this.service = service;
    this.dumps = dumps;
    this.jobs = jobs;
  }

  void run() throws IOException, InterruptedException {
    Report.line("%n%,d jobs in a new service", jobs);
    double imported = store(dumps.file(0, jobs), jobs);
    Report.rate("import", jobs, imported);
    settle();
    Report.ratio(imported, copyIn());
    Report.line(
        "  %-48s %7d",
        "bytes a job on disk", service.number("select pg_database_size('postgres')") / jobs);

    String draft =
        service
            .post(
                "/rule-sets",
                Map.of("base", "1", "message", "Benchmark", "put", Map.of("site.drl", TWO_PERCENT)))
            .get("version")
            .asString();
    double backtest = backtest(draft);
    Report.ratio(
        backtest, copy(service, "their facts out", "(select records from job) to /dev/null"));
    double judged = judgeAgain(draft);
    Report.ratio(judged, backtest);
    double searched = judged + awaitSearch();
    Report.rate("with the search for incidents that follows", jobs, searched);
    Report.ratio(searched, backtest);
    settle();
  }

  /** Adds older jobs. */
  void growTo(int total) throws IOException, InterruptedException {
    double seconds = 0;
    for (int stored = jobs; stored < total; stored += jobs) {
      Path dump = dumps.file(stored, jobs);
      seconds += store(dump, jobs);
      Files.delete(dump);
    }
    Report.rate("import of older jobs, up to " + total, total - jobs, seconds);
    settle();
  }

  private double store(Path dump, int count) throws IOException, InterruptedException {
    long start = System.nanoTime();
    JsonNode answer = service.post(CLUSTER + "/imports", BodyPublishers.ofFile(dump));
    Report.expect("imported jobs", answer.get("stored").asLong(), count);
    return Report.since(start);
  }

  /** Waits for what would soon follow anyway, so that it falls into no other figure. */
  private void settle() throws IOException, InterruptedException {
    long start = System.nanoTime();
    awaitSearch();
    service.sql("vacuum analyze");
    service.sql("checkpoint");
    Report.line(
        "  %-48s %7.2f s", "then: search for incidents, vacuum, checkpoint", Report.since(start));
  }

  private double awaitSearch() throws IOException, InterruptedException {
    long start = System.nanoTime();
    service.awaitNone("suggestion_day where due is not null");
    return Report.since(start);
  }

  /** Into the tables of another new service, with their indexes and triggers. */
  private double copyIn() throws IOException, InterruptedException {
    Path rows = Files.createTempFile("rows", "");
    service.sql("\\copy job to '" + rows + "'");
    try (Service empty = new Service()) {
      return copy(empty, "the same rows in", "job from '" + rows + "'");
    } finally {
      Files.delete(rows);
    }
  }

  private double copy(Service target, String work, String command)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    String answer = target.sql("\\copy " + command);
    double seconds = Report.since(start);
    Report.expect("copied rows", (long) Programs.figure("COPY (\\d+)", answer), jobs);
    Report.rate("psql \\copy, " + work, jobs, seconds);
    return seconds;
  }

  private double backtest(String draft) throws IOException, InterruptedException {
    HttpRequest request =
        service
            .request("/rule-sets/" + draft + "/backtest")
            .header("Accept", "text/event-stream")
            .POST(BodyPublishers.noBody())
            .build();
    long start = System.nanoTime();
    try (Stream<String> lines = service.http.send(request, BodyHandlers.ofLines()).body()) {
      Iterator<String> events = lines.filter(line -> line.startsWith("data:")).iterator();
      String event = events.next();
      double first = Report.since(start);
      while (events.hasNext()) {
        event = events.next();
      }
      double seconds = Report.since(start);
      JsonNode result = JsonMapper.shared().readTree(event.substring("data:".length()));
      Report.expect("backtested jobs", result.get("jobs").asLong(), jobs);
      Report.rate("backtest", jobs, seconds);
      Report.line("  %-48s %7.2f s", "its first results", first);
      return seconds;
    }
  }

  private double judgeAgain(String draft) throws IOException, InterruptedException {
    service.post("/rule-sets/" + draft + "/publish", BodyPublishers.noBody());
    long start = System.nanoTime();
    JsonNode evaluation = service.post("/evaluations", BodyPublishers.noBody());
    while (evaluation.get("state").asString().equals("running")) {
      Thread.sleep(200);
      evaluation = service.get("/evaluations/" + evaluation.get("id").asString());
    }
    double seconds = Report.since(start);
    Report.expect("jobs judged again", evaluation.get("done").asLong(), jobs);
    long changed = service.number("select count(*) from job where conclusion = 'site-check'");
    Report.rate("judge again, %.1f %% changing".formatted(100.0 * changed / jobs), jobs, seconds);
    return seconds;
  }
}
