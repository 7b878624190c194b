package org.jobverdict.console.demo;

import static org.jobverdict.console.demo.Client.CLUSTER;

import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.jobverdict.sample.DemoYear;
import tools.jackson.databind.JsonNode;

/** What passed between the invented users and their support: consultations and disputes. */
record Support(Client api, DemoYear year, Clock clock) {
  void record() {
    for (DemoYear.Consultation talk : year.consultations()) {
      api.post(
          CLUSTER + "/consultations",
          Map.of("user", talk.user(), "time", Feed.time(talk.time()), "note", talk.note()));
    }
    api.post("/tokens", Map.of("name", "user-portal", "role", "portal"));
    api.post("/tokens", Map.of("name", "telegraf", "role", "ingest"));
    api.post(
        dispute("u13", "serial-on-many-cores", "The job needs the memory that comes with 32 cores.")
            + "/reject",
        Map.of(
            "answer",
            "Its peak was a tenth of that. Ask for one core, and for the memory with --mem."));
    api.post(
        dispute("u17", "idle-cores", "This was one point of a scaling test that support asked for.")
            + "/accept",
        Map.of("answer", "Agreed, and thank you for the figures."));
    dispute(
        "u11",
        "low-gpu-use",
        "Inference waits for requests, so the GPU cannot be busy all the time.");
    dispute(
        DemoYear.USER, "idle-jupyter", "I showed this notebook in a course, and we mostly talked.");
  }

  /** Has the user contest their latest such verdict, and gives the path of the dispute. */
  private String dispute(String user, String conclusion, String comment) {
    String job =
        api.items(
                CLUSTER
                    + "/jobs?outcome=inefficient&limit=1&user=%s&conclusion=%s&to=%s"
                        .formatted(
                            user,
                            conclusion,
                            Feed.time(clock.instant().minus(Duration.ofDays(2)).getEpochSecond())))
            .get(0)
            .path("id")
            .asString();
    JsonNode dispute =
        api.as(Map.of("name", user, "role", "user", "user", user))
            .post(CLUSTER + "/jobs/" + job + "/disputes", Map.of("comment", comment));
    return CLUSTER + "/disputes/" + dispute.path("id").asString();
  }
}
