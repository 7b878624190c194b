package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sending jobs to a {@link ServeProcess}, and reading them back. */
final class ServeCalls {
  static final String IMPORTS = "/api/v1/clusters/c/imports";
  static final String JOBS = "/api/v1/clusters/c/jobs?format=ndjson";

  private ServeCalls() {}

  static String jobs(int first, int count) {
    return Run.HEADER
        + IntStream.range(first, first + count)
            .mapToObj(id -> Run.row(id, "u" + id % 7, id % 100))
            .collect(Collectors.joining());
  }

  static JsonNode json(HttpResponse<String> answer, int status) {
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
    return JsonMapper.shared().readTree(answer.body());
  }

  static List<Integer> storedIds(ServeProcess service) throws Exception {
    HttpResponse<String> answer = service.get(JOBS);
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    return answer
        .body()
        .lines()
        .map(line -> Integer.valueOf(JsonMapper.shared().readTree(line).get("id").asString()))
        .toList();
  }
}
