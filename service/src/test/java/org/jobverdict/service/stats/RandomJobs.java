package org.jobverdict.service.stats;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jobverdict.service.Api;
import tools.jackson.databind.node.ObjectNode;

/** Records of a few jobs at several stages of their lives, which end around the turns of months. */
final class RandomJobs {
  static final List<String> ZONES =
      List.of(
          "Pacific/Kiritimati", "America/St_Johns", "Europe/Berlin", "Pacific/Pago_Pago", "UTC");
  static final List<String> USERS = List.of("al", "bo", "cy");
  static final List<String> ACCOUNTS = List.of("physics", "biology");

  private static final int JOBS = 60;
  private static final List<String> MONTHS = List.of("2025-11", "2026-01", "2026-04");

  private final Random random;

  /** As JSON Lines. */
  final List<String> records = new ArrayList<>();

  RandomJobs(Random random) {
    this.random = random;
    for (int id = 1; id <= JOBS; id++) {
      ObjectNode job = finished(Integer.toString(id));
      add(job);
      switch (id % 6) {
        case 0 ->
            add(job.deepCopy().put("state", "RUNNING").put("elapsedSeconds", 1).without("end"));
        case 1 -> add(longer(job));
        case 2 -> add(finished(Integer.toString(id)).put("state", "REQUEUED"));
        case 3 -> array(id + JOBS);
        case 4 -> add(job.deepCopy().without(List.of("metrics", "user", "cores", "submit")));
        default ->
            add(
                waiting(Integer.toString(id + JOBS), job)
                    .put("state", "CANCELLED")
                    .set("end", job.get("submit")));
      }
    }
  }

  <T> T oneOf(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  /** Any of the records, with repeats. */
  String file() {
    return String.join(
        "\n",
        random.ints(1 + random.nextInt(25), 0, records.size()).mapToObj(records::get).toList());
  }

  private void add(ObjectNode record) {
    records.add(record.toString());
  }

  private void array(int id) {
    ObjectNode task = finished(id + "_1");
    add(waiting(id + "_[1-3]", task));
    add(task);
  }

  private static ObjectNode waiting(String id, ObjectNode job) {
    return job.deepCopy()
        .retain("submit", "user", "account", "cores")
        .put("id", id)
        .put("state", "PENDING")
        .put("elapsedSeconds", 0);
  }

  /** The longer run time wins, which moves the job to a later month and may change its owner. */
  private ObjectNode longer(ObjectNode job) {
    long elapsed = job.get("elapsedSeconds").asLong() + 35 * 86_400;
    return job.deepCopy()
        .put("elapsedSeconds", elapsed)
        .put("end", job.get("start").asLong() + elapsed)
        .put("user", oneOf(USERS));
  }

  private ObjectNode finished(String id) {
    Instant turn =
        YearMonth.parse(oneOf(MONTHS)).atDay(1).atStartOfDay(ZoneId.of(oneOf(ZONES))).toInstant();
    long end = turn.getEpochSecond() + oneOf(List.of(-3600, -1, -1, 0, 0, 1, 1800));
    long elapsed = oneOf(List.of(5, 1 + random.nextInt(900), 3601, 600 + random.nextInt(200_000)));
    int cores = oneOf(List.of(1, 4, 7, 128));
    ObjectNode job =
        Api.JSON
            .createObjectNode()
            .put("id", id)
            .put("user", oneOf(USERS))
            .put("account", oneOf(ACCOUNTS))
            .put("name", oneOf(List.of("work", "work", "gromacs", "jupyter")))
            .put("launchMode", oneOf(List.of("batch", "batch", "batch", "interactive")))
            .put(
                "state", oneOf(List.of("COMPLETED", "COMPLETED", "FAILED", "TIMEOUT", "NODE_FAIL")))
            .put("submit", end - elapsed - random.nextInt(1000))
            .put("start", end - elapsed)
            .put("end", end)
            .put("elapsedSeconds", elapsed)
            .put("cores", cores)
            .put("gpus", oneOf(List.of(0, 0, 1, 3)));
    double cpu = oneOf(List.of(0.1, 100.0 / cores, 100 * random.nextDouble(), 97.0));
    job.putPOJO(
        "metrics", Map.of("cpu", cpu, "cpu-core", cpu, "gpu", oneOf(List.of(0.0, 11.1, 80.0))));
    // Each of these is sometimes not known.
    for (String key : List.of("user", "account", "end", "cores", "gpus", "metrics")) {
      if (random.nextInt(10) == 0) {
        job.remove(key);
      }
    }
    return job;
  }
}
