package org.jobverdict.service.series;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jobverdict.facts.series.Series;
import org.jobverdict.service.Answer;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.access.Role;
import tools.jackson.databind.JsonNode;

/** Writes lines to one cluster, and looks at what became of them. */
record Sender(TestService service, String cluster) {
  /** A whole hour in the past. */
  static final long START = Instant.parse("2025-03-01T10:00:00Z").getEpochSecond();

  /** A line for each ten seconds of a span, which counts from {@link #START}. */
  static String lines(int from, int to, IntFunction<String> line) {
    return IntStream.iterate(from, at -> at <= to, at -> at + 10)
        .mapToObj(at -> line.apply(at) + " " + (START + at) + "\n")
        .collect(joining());
  }

  /** Each point as "second mean min max", with the seconds counted from {@link #START}. */
  static List<String> points(Series series) {
    return IntStream.range(0, series.size())
        .mapToObj(
            i ->
                series.second(i)
                    - START
                    + " "
                    + (float) series.mean(i)
                    + " "
                    + (float) series.min(i)
                    + " "
                    + (float) series.max(i))
        .toList();
  }

  Answer send(String lines) {
    return post("/write?precision=s&db=" + cluster, "Token " + service.token(Role.INGEST), lines);
  }

  /** With the content type that curl and Slurm give. */
  Answer post(String path, String authorization, String body) {
    return Answer.to(
        service,
        "POST " + path,
        authorization,
        body,
        "Content-Type",
        "application/x-www-form-urlencoded");
  }

  /** By name. */
  Map<String, Series> read(String node, int from, int to, int step) {
    SeriesQuery query =
        new SeriesQuery(
            cluster,
            Set.of(node),
            Set.of("7"),
            Instant.ofEpochSecond(START + from),
            Instant.ofEpochSecond(START + to),
            Duration.ofSeconds(step),
            Set.of());
    return service
        .bean(SeriesStore.class)
        .read(query)
        .collect(toMap(series -> series.key().name(), Function.identity()))
        .block();
  }

  JsonNode status(String source) {
    return Api.admin(service)
        .get("/sources?cluster=" + cluster)
        .is(200)
        .json()
        .get("items")
        .valueStream()
        .filter(item -> item.get("source").asString().equals(source))
        .findFirst()
        .orElseThrow();
  }

  /** Waits for a verdict that is not "unknown". */
  JsonNode verdict(String job) {
    return Api.eventually(
        () -> Api.admin(service).get("/clusters/" + cluster + "/jobs/" + job).is(200).json(),
        verdict -> !verdict.get("outcome").asString().equals("unknown"));
  }
}
