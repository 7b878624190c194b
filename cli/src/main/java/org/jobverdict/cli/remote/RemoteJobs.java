package org.jobverdict.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jobverdict.cli.explain.RunLine;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.ExplanationJson;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The jobs that a service shows the caller, on one cluster or on all. */
public final class RemoteJobs {
  private final Remote remote;
  private final @Nullable String cluster;

  /** One run's explanation, and what policies did about it. */
  public record Explained(Explanation explanation, List<ExplainedAction> actions) {}

  public RemoteJobs(Remote remote, @Nullable String cluster) {
    this.remote = remote;
    this.cluster = cluster;
  }

  /** The cluster user whom the service takes the caller for; null for staff. */
  public @Nullable String user() {
    return get("/me", me -> me).path("user").stringValue(null);
  }

  /** The runs with that id or raw id, and the parts of the job of that number. */
  public List<RunLine> withId(String id) {
    return runs(List.of("id=" + encode(id)));
  }

  /** Those that ended since then, or have not ended. */
  public List<RunLine> ofUser(String user, Instant from) {
    String own = "user=" + encode(user);
    return runs(
        List.of(
            own + "&from=" + encode(from.toString()),
            own + "&state=RUNNING&state=SUSPENDED&state=PENDING&to=" + encode(from.toString())));
  }

  /** Of the latest run with the line's id. */
  public Explained explain(RunLine run) {
    return get(
        jobs(run.cluster()) + "/" + encode(run.id()) + "/explanation/full",
        json -> new Explained(ExplanationJson.read(json), ExplanationJson.readActions(json)));
  }

  private List<RunLine> runs(List<String> queries) {
    List<String> clusters =
        cluster != null
            ? List.of(cluster)
            : all("/clusters?", each -> each.required("name").asString());
    List<RunLine> runs = new ArrayList<>();
    for (String name : clusters) {
      queries.forEach(query -> runs.addAll(all(jobs(name) + "?" + query + "&", RunLine::of)));
    }
    return runs;
  }

  private <T> List<T> all(String path, Function<JsonNode, T> reading) {
    List<T> items = new ArrayList<>();
    String cursor = "";
    do {
      cursor =
          get(
              path + "limit=1000" + (cursor.isEmpty() ? "" : "&cursor=" + encode(cursor)),
              page -> {
                page.required("items").forEach(item -> items.add(reading.apply(item)));
                return page.path("next").stringValue("");
              });
    } while (!cursor.isEmpty());
    return items;
  }

  private <T> T get(String path, Function<JsonNode, T> reading) {
    Remote.Answer answer = remote.get(path);
    if (answer.status() != 200 || !answer.body().isObject()) {
      throw remote.unexpected(answer);
    }
    try {
      return reading.apply(answer.body());
    } catch (JacksonException | IllegalArgumentException | DateTimeException e) {
      throw new Refusal(
          "The service's answer cannot be read. Check its address, and that it is of this release.");
    }
  }

  private static String jobs(String cluster) {
    return "/clusters/" + encode(cluster) + "/jobs";
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
