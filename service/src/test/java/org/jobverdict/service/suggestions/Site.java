package org.jobverdict.service.suggestions;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.jobs.StaleJobs;
import org.springframework.r2dbc.core.DatabaseClient;
import tools.jackson.databind.JsonNode;

/** One cluster of the shared service, as its administrator feeds and reads it. */
public record Site(Api api, String name) {
  public static final String JOBS =
      "JobID|User|Partition|State|Submit|Start|End|Elapsed|NCPUS|TotalCPU|NodeList\n";
  public static final String EVENTS = "Cluster|NodeName|TimeStart|TimeEnd|State|Reason|User\n";

  public Site(String name) {
    this(Api.admin(TestService.shared()), name);
  }

  /** A row of {@link #JOBS}, on four cores of which that share was busy. */
  public static String job(
      Object id, String user, String state, Instant end, long seconds, double busy, String nodes) {
    Instant start = end.minusSeconds(seconds);
    return "%s|%s|%s|%s|%s|%s|%s|%s|4|%s|%s\n"
        .formatted(
            id,
            user,
            nodes.startsWith("g") ? "large" : "batch",
            state,
            local(start.minusSeconds(60)),
            local(start),
            local(end),
            clock(seconds),
            clock(Math.max(1, Math.round(4 * busy * (double) seconds))),
            nodes);
  }

  /** A row of {@link #EVENTS}. */
  public static String event(
      String node, Instant from, Duration length, String state, String reason) {
    return "c|%s|%s|%s|%s|%s|root(0)\n"
        .formatted(node, local(from), local(from.plus(length)), state, reason);
  }

  private static String local(Instant time) {
    return time.toString().replace("Z", "");
  }

  private static String clock(long seconds) {
    return "%d-%02d:%02d:%02d"
        .formatted(seconds / 86400, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
  }

  public String path(String rest) {
    return "/clusters/" + name + rest;
  }

  public JsonNode get(String rest) {
    return api.get(path(rest)).is(200).json();
  }

  public void jobs(String rows) {
    api.store(name, JOBS + rows);
  }

  public void events(String rows) {
    api.post(path("/snapshots"), EVENTS + rows).is(200);
  }

  /** Rows such as "cn[01-04] batch idle". */
  public void snapshot(Instant at, String... rows) {
    api.post(
            path("/snapshots?at=" + at),
            "NODELIST PARTITION STATE\n" + String.join("\n", rows) + "\n")
        .is(200);
  }

  /** Records an incident, and gives its id. */
  public String incident(String reason, Instant from, Instant to, String nodes) {
    String body =
        """
        {"reason": "%s", "title": "Something happened", "severity": "warning", "from": "%s", "to": %s, "nodes": "%s"}
        """
            .formatted(reason, from, to == null ? null : "\"" + to + "\"", nodes);
    return api.json("POST", path("/incidents"), body).is(201).json().get("id").asString();
  }

  /** Waits for the service's own background tasks. */
  public Site settled() {
    String work =
        "select exists (select from stale_job where cluster = :name) or exists (select from suggestion_day where cluster = :name and due is not null and retry is null)";
    DatabaseClient database = TestService.shared().bean(DatabaseClient.class);
    Api.eventually(
        () ->
            database
                .sql(work)
                .bind("name", name)
                .map(row -> row.get(0, Boolean.class))
                .one()
                .block(),
        busy -> !busy);
    return this;
  }

  /** Searches the due days without waiting for the task's next turn. */
  void search() {
    SuggestionSteps steps = TestService.shared().bean(SuggestionSteps.class);
    DueDays due = TestService.shared().bean(DueDays.class);
    while (due.clustersWithWork().block().contains(name)) {
      steps.takeSlice(name).block();
    }
  }

  /** Oldest first, once all is worked out. */
  List<JsonNode> incidents(String status) {
    TestService.shared().bean(StaleJobs.class).judgeSome().block();
    search();
    List<JsonNode> items =
        new ArrayList<>(
            settled().get("/incidents?status=" + status).get("items").valueStream().toList());
    Collections.reverse(items);
    return items;
  }
}
