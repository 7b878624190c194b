package org.jobverdict.service.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.util.Map;
import org.jobverdict.service.access.Visible;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;

/** The fuzz target for the parameters of a list of jobs, one to a line and already decoded. */
public final class FilterTarget {
  private FilterTarget() {}

  public static boolean accepts(byte[] input) {
    MultiValueMap<String, String> parameters = new LinkedMultiValueMap<>();
    for (String line : new String(input, UTF_8).split("\n", -1)) {
      String[] pair = line.split("=", 2);
      parameters.add(pair[0], pair.length == 2 ? pair[1] : null);
    }
    Query query =
        Query.of(
            new ServerHttpRequestDecorator(MockServerHttpRequest.get("/").build()) {
              @Override
              public MultiValueMap<String, String> getQueryParams() {
                return parameters;
              }
            },
            JobFilter.PARAMETERS,
            Period.PARAMETERS);
    JobFilter.of("c", new Visible("true", Map.of())).and(query);
    return Period.of(query, ZoneId.of("Europe/Berlin")).from() != null;
  }
}
